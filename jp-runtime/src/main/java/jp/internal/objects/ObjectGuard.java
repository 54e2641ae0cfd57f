package jp.internal.objects;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.Job;
import jp.internal.modules.MarkerLookup;
import jp.spi.CompiledNames;
import jp.spi.JobSettings;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * Counts the threads inside an object, so that it moves only when there are none. The sign bit closes the object: while
 * it moves, while other nodes may read copies of it, and for as long as the instance is a stand-in. In a job that moves nothing, all of this folds away.
 *
 * <p>Counting takes two atomic instructions, which are most of a call's cost. So one call at a time may instead claim the
 * object, which takes one.
 */
public final class ObjectGuard {

    public static final boolean ENABLED = isEnabled();

    /** Whether this job can cache objects. Every use of an object that is not known to only read it then counts as a write. */
    public static final boolean CACHING =
            ENABLED && Job.current().nodeCount() > 1 && MarkerLookup.exists(CompiledNames.CACHING_MARKER);

    public static final int CLOSED = Integer.MIN_VALUE;

    /** Apart, so that a job that moves nothing never links it. */
    private static final class Count {
        static final VarHandle INSIDE;

        /** A variable handle would be linked at the first release, which must not fail. */
        static final AtomicIntegerFieldUpdater<Handle> CLAIMED =
                AtomicIntegerFieldUpdater.newUpdater(Handle.class, "claimed");

        static {
            try {
                INSIDE = MethodHandles.lookup().findVarHandle(Handle.class, "inside", int.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Handle has no count", e);
            }
        }
    }

    private ObjectGuard() {}

    private static boolean isEnabled() {
        Boolean setting = JobSettings.MIGRATION.get();
        if (setting != null) {
            return setting;
        }
        return Job.current().nodeCount() > 1
                && (JobSettings.placesAdaptively() || MarkerLookup.exists(CompiledNames.MIGRATION_MARKER));
    }

    /** Enters an object that is here, open and not claimed, or gives false. After true, {@link #release} must follow. */
    public static boolean claim(Handle object) {

        if (!ENABLED || object.home != null || object.claimed != 0 || !Count.CLAIMED.compareAndSet(object, 0, 1)) {
            return false;
        }
        if (object.inside < 0) {
            release(object);
            return false;
        }
        return true;
    }

    public static void release(Handle object) {
        Count.CLAIMED.lazySet(object, 0);
    }

    /** Gives the way to the object, or null once this thread is inside it; it must then {@link #leave}. */
    public static @Nullable RemoteReference enter(Handle object) {
        RemoteReference home = object.home;
        return !ENABLED || home != null || add(object, 1) >= 0 ? home : enterClosed(object, false);
    }

    /** As {@link #enter}, for a request that is half read. If a move takes long, it throws {@link ObjectMovedError} to the caller. */
    public static @Nullable RemoteReference admit(Handle object) {
        RemoteReference home = object.home;
        return !ENABLED || home != null || add(object, 1) >= 0 ? home : enterClosed(object, true);
    }

    /** Starts with this thread counted. */
    private static @Nullable RemoteReference enterClosed(Handle object, boolean request) {
        ObjectEntry entry = Objects.requireNonNull(object.entry);
        // The hooks and hash codes of the object's own fields may call it while they are copied.
        if (Thread.currentThread().equals(entry.mover) && object.home == null) {
            return null;
        }
        do {
            if (CACHING && invalidateCopies(object)) {
                return null;
            }
            add(object, -1);
            if (!entry.awaitMove(MoveDeadlockAvoidance.PATIENCE_NANOS)) {
                if (request) {
                    throw new ObjectMovedError(entry.job().node(), MoveDeadlockAvoidance.UNDER_WAY);
                }
                MoveDeadlockAvoidance.await(entry, entry.job().node());
            }
            RemoteReference home = object.home;
            if (home != null) {
                return home;
            }
        } while (add(object, 1) < 0);
        return null;
    }

    /** Returns whether that has opened the object. This thread stays counted meanwhile, so that no new copy gets ahead of it. */
    private static boolean invalidateCopies(Handle object) {
        CacheState cacheState = object.cacheState;
        if (cacheState == null) {
            return false;
        }
        boolean done = false;
        try {
            cacheState.beforeWrite();
            done = true;
        } finally {
            if (!done) {
                add(object, -1);
            }
        }
        return object.inside >= 0;
    }

    /** Counts one more use of an object that this thread is inside, which may outlast it. */
    public static void stay(Handle object) {
        if (ENABLED) {
            add(object, 1);
        }
    }

    public static void leave(Handle object) {
        if (ENABLED) {
            add(object, -1);
        }
    }

    /** Whether a call has claimed the object. */
    public static boolean isClaimed(Handle object) {
        return object.claimed != 0;
    }

    /** Whether the object is open, and its count shows a thread inside. */
    public static boolean isCounted(Handle object) {
        return object.inside > 0;
    }

    /** Whether some thread is inside the object, so that it cannot move now. */
    public static boolean isOccupied(Handle object) {
        return object.claimed != 0 || (object.inside & ~CLOSED) != 0;
    }

    /** Closes an object that is open and has nobody inside, or gives false. */
    public static boolean closeIfEmpty(Handle object) {
        if (!Count.INSIDE.compareAndSet(object, 0, CLOSED)) {
            return false;
        }
        if (isClosedAndEmpty(object)) {
            return true;
        }
        toggleClosed(object);
        return false;
    }

    /** Only whoever has closed the object opens it: its mover, or its {@link CacheState}. */
    public static void toggleClosed(Handle object) {
        add(object, CLOSED);
    }

    /** The claim is read first, since its holder may {@link #stay} before it releases. */
    public static boolean isClosedAndEmpty(Handle object) {
        return object.claimed == 0 && object.inside == CLOSED;
    }

    private static int add(Handle object, int change) {
        return (int) Count.INSIDE.getAndAdd(object, change);
    }
}
