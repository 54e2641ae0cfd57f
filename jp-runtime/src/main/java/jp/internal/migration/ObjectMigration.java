package jp.internal.migration;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jp.gen.ObjectMovedError;
import jp.internal.caching.ObjectCacheState;
import jp.internal.cluster.Job;
import jp.internal.collection.DistributedCollector;
import jp.internal.directory.ObjectLocation;
import jp.internal.inspect.MovabilityCheck;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.MoveDeadlockAvoidance;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectFields;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import jp.lang.Resident;
import jp.spi.CompiledNames;
import jp.spi.JobSettings;
import karmi.reference.RemoteReference;
import karmi.transport.ServerContext;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/**
 * Moves an object. Its home closes it, sends its fields in one call, and then either becomes a stand-in or opens it again.
 * Calls that come meanwhile wait there, and have not begun when they are sent on.
 */
public final class ObjectMigration {
    /** How long new calls are held back for the running ones to end. Without that, a busy object could never move. */
    private static final long DRAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** A running call may itself be held back, so after a drain that failed, calls have the object for this long. */
    private static final long PAUSE_NANOS = 10 * DRAIN_NANOS;

    /** What comes before the fields in the call that moves them. */
    private static final String HEADER = "object,location,attempt,cached,fields";

    private static final int HEADER_LENGTH = 5;

    /** Gives the object, since a reference brings the news of where it is, or null if it stays. */
    private static final RuntimeOperation MOVE = RuntimeOperation.ofStatic(ObjectMigration.class, "move", args -> {
        Handle object = (Handle) args.get(0);
        return moveFromHere(object, (Integer) args.get(1), true) ? object : null;
    });

    private static final RuntimeOperation INSTALL =
            RuntimeOperation.ofRaw(ObjectMigration.class, "install", (job, none, call) -> install(job, call));

    private static final RuntimeOperation SETTLE = RuntimeOperation.ofStatic(
            ObjectMigration.class,
            "settle",
            args -> args.table().directory().settle((Long) args.get(0), (ObjectLocation) args.get(1), (Long)
                    args.get(2)));

    private static final RuntimeOperation GREET =
            RuntimeOperation.ofStatic(ObjectMigration.class, "greet", args -> null);

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private ObjectMigration() {}

    /** Returns whether the object is on that node. */
    public static boolean migrate(Handle object, int node) {
        return migrate(object, node, true);
    }

    /** As {@link #migrate}, for a caller that has its own, stricter check of whether the object may leave this node. */
    public static boolean migrateUnchecked(Handle object, int node) {
        return migrate(object, node, false);
    }

    private static boolean migrate(Handle object, int node, boolean checked) {
        Job job = Handles.jobOf(object);
        if (object instanceof Resident || job.nodeCount() == 1) {
            return Handles.nodeOf(object) == node;
        }
        if (!ObjectGuard.ENABLED) {
            throw new RemoteError("This job cannot move objects: " + JobSettings.MIGRATION.name()
                    + " is false, or the class "
                    + CompiledNames.MIGRATION_MARKER
                    + ", which jpc writes beside code that calls migrate, is not on the class path."
                    + " Start it with " + JobSettings.MIGRATION.option(true) + ".");
        }
        while (true) {
            try {
                int home = Handles.nodeOf(object);
                RemoteReference way = Handles.homeOf(object);
                if (way != null && job.deadNodes().any()) {
                    ObjectLocator.checkEscaped(job, way);
                }
                return home == job.node()
                        ? moveFromHere(object, node, checked)
                        : MOVE.callNode(job, home, object, node) != null;
            } catch (ObjectMovedError news) {
                ObjectLocator.follow(object, news);
            }
        }
    }

    private static boolean moveFromHere(Handle object, int node, boolean checked) {
        ObjectEntry entry = Handles.entryOf(object);
        if (Thread.currentThread().equals(entry.mover)) {
            return false;
        }
        MovabilityCheck.prepare(object.getClass());
        if (entry.job().keepsGoing()) {
            // An object that is sent to a node which has just died would be lost with it.
            GREET.callNode(entry.job(), node);
        }
        while (true) {
            MoveDeadlockAvoidance avoidance = MoveDeadlockAvoidance.begin(entry);
            try {
                return attempt(object, entry, node, checked);
            } catch (RemoteError failure) {
                if (!avoidance.awaitTurn()) {
                    throw failure;
                }
            } finally {
                avoidance.end();
            }
        }
    }

    private static boolean attempt(Handle object, ObjectEntry entry, int node, boolean checked) {
        entry.beginMove();
        try {
            if (Handles.homeOf(object) != null) {
                throw entry.moved();
            }
            return node == entry.job().node() || closeAndSend(object, entry, node, checked);
        } finally {
            entry.endMove();
        }
    }

    private static boolean closeAndSend(Handle object, ObjectEntry entry, int node, boolean checked) {
        ObjectCacheState cacheState = ObjectGuard.CACHING ? ObjectCacheState.of(object) : null;
        if (cacheState != null) {
            cacheState.beforeWrite();
        }
        ObjectGuard.toggleClosed(object);
        boolean drained = false;
        try {
            drained = drain(object, entry) && (cacheState == null || drainReaders(cacheState, entry));
            if (!drained || (checked && !mayLeave(object)) || !send(object, entry, node)) {
                return false;
            }
            entry.table.directory().depart(entry, node);
            ObjectFields.of(object).clear(object);
            if (entry.job().isDead(node)) {
                throw new RemoteError("The " + object.getClass().getSimpleName() + " may be lost with the node that it"
                        + " was moving to: " + entry.job().deadNodes().deathReasonOf(node) + ".");
            }
            return true;
        } finally {
            if (drained && cacheState != null) {
                cacheState.admitReaders();
            }
            if (Handles.homeOf(object) == null) {
                ObjectGuard.toggleClosed(object);
            }
        }
    }

    /** Gives false for a passing reason, and throws {@link RemoteError} if the move would change what the program computes. */
    private static boolean mayLeave(Handle object) {

        String obstacle;
        try {
            MovabilityCheck check = new MovabilityCheck(
                    object.getClass(), ObjectFields.of(object).read(object), Long.MAX_VALUE);
            if (check.holdsLock()) {
                return false;
            }
            obstacle = check.forMigration(ClonedObjects.valuesBeside(object));
        } catch (ConcurrentModificationException inUseByAnotherThread) {
            return false;
        } catch (RuntimeException | LinkageError e) {
            throw new RemoteError(
                    "A " + object.getClass().getName() + " cannot migrate, because looking through its fields threw "
                            + e,
                    e,
                    false);
        }
        if (obstacle != null) {
            throw new RemoteError(
                    "A " + object.getClass().getName() + " cannot migrate, because " + obstacle + ".", null, false);
        }
        return true;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The threads inside may need this core.
    private static boolean drain(Handle object, ObjectEntry entry) {
        long start = System.nanoTime();
        while (!ObjectGuard.isClosedAndEmpty(object)) {
            long now = System.nanoTime();
            if (start - entry.nextDrain < 0) {
                return false;
            }
            if (now - start > DRAIN_NANOS) {
                entry.nextDrain = now + PAUSE_NANOS;
                return false;
            }
            Thread.yield();
        }
        return true;
    }

    private static boolean drainReaders(ObjectCacheState cacheState, ObjectEntry entry) {
        boolean paused = System.nanoTime() - entry.nextDrain < 0;
        if (cacheState.excludeReaders(paused ? 0 : DRAIN_NANOS)) {
            return true;
        }
        if (!paused) {
            entry.nextDrain = System.nanoTime() + PAUSE_NANOS;
        }
        return false;
    }

    /** Returns true if the object has arrived. It has not and never will if this throws, or if a copy is being read there. */
    private static boolean send(Handle object, ObjectEntry entry, int node) {
        ObjectFields state = ObjectFields.of(object);
        ObjectLocation from = entry.location();
        long attempt = entry.table.newId();
        ObjectCacheState cacheState = ObjectCacheState.orNull(object);
        @Nullable Object[] header = {object, from, attempt, cacheState == null ? null : cacheState.wanted, state.names};
        @Nullable Object[] fields = state.read(object);
        @Nullable Object[] args = Arrays.copyOf(header, HEADER_LENGTH + fields.length);
        System.arraycopy(fields, 0, args, HEADER_LENGTH, fields.length);
        String label = "The move of a " + object.getClass().getSimpleName() + ":" + HEADER + "," + state.names;
        try {
            return Boolean.TRUE.equals(
                    INSTALL.sendAs(label, Objects.requireNonNull(entry.job().wayTo(node)), args));
        } catch (RuntimeException | Error failure) {
            if ((failure instanceof RemoteError error && !error.mayHaveRun())
                    || !hasArrived(entry, from, attempt, node)) {
                throw failure;
            }
            return true;
        }
    }

    /** A node that has died may have served calls on the object, or sent it on. It must not then live here too. */
    private static boolean hasArrived(ObjectEntry entry, ObjectLocation from, long attempt, int node) {
        while (!entry.job().isDead(node)) {
            try {
                return SETTLE.askNode(entry.job(), node, Boolean.class, entry.id, from, attempt);
            } catch (RemoteError noAnswer) {
                pause();
            }
        }
        return true;
    }

    private static void pause() {
        try (SelectorWaiter sleeper = new SelectorWaiter()) {
            sleeper.sleepUntil(System.nanoTime() + RETRY_NANOS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("ReachabilityFenceUsage") // If the call throws, the object is not here.
    private static void install(Job job, ServerContext call) {
        DistributedCollector.of(job).beforeExport();
        @Nullable Object[] args = RuntimeOperation.readArguments(call);
        Handle object = (Handle) Objects.requireNonNull(args[0]);
        ObjectEntry entry = Handles.entryOf(object);
        ObjectCacheState cacheState = ObjectGuard.CACHING ? ObjectCacheState.of(object) : null;
        // The object may have come back before this node has heard that it left.
        entry.beginMove();
        boolean vacant;
        try {
            vacant = cacheState == null || vacate(cacheState);
            if (vacant) {
                try {
                    install(object, entry, args, call);
                } finally {
                    if (cacheState != null) {
                        cacheState.admitReaders();
                    }
                }
            }
        } finally {
            entry.endMove();
        }
        if (!vacant) {
            call.closeReceiveCall();
        }
        Reference.reachabilityFence(object);
        RuntimeOperation.reply(call, vacant);
    }

    /** The stand-in's fields may hold a copy, with readers that began before it was invalidated. */
    private static boolean vacate(ObjectCacheState cacheState) {
        cacheState.replica.invalidate();
        return cacheState.excludeReaders(DRAIN_NANOS);
    }

    private static void install(Handle object, ObjectEntry entry, @Nullable Object[] args, ServerContext call) {
        ObjectFields state = ObjectFields.of(object);
        boolean installed = false;
        boolean arrived = false;
        try {
            if (Handles.homeOf(object) != null) {
                installed = true;
                state.write(
                        object,
                        (String) Objects.requireNonNull(args[4]),
                        Arrays.copyOfRange(args, HEADER_LENGTH, args.length));
                if (ObjectGuard.CACHING) {
                    ObjectCacheState.of(object).wanted = (Boolean) args[3];
                }
                entry.becomeHome(object);
                // This fills hashed collections, whose keys may call the object.
                call.closeReceiveCall();
                arrived = entry.table.directory().arrive(entry, (ObjectLocation) Objects.requireNonNull(args[1]), (Long)
                        Objects.requireNonNull(args[2]));
            }
        } finally {
            if (arrived) {
                ObjectGuard.toggleClosed(object);
            } else if (installed) {
                entry.becomeStandIn(object);
                state.clear(object);
            }
        }
        if (!arrived) {
            throw new RemoteError("The move of a " + object.getClass().getSimpleName() + " was given up");
        }
    }

    // News of the object's location sets the same field, under the same lock.
}
