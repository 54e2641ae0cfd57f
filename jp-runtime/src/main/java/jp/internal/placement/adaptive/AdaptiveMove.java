package jp.internal.placement.adaptive;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.caching.ObjectCacheState;
import jp.internal.caching.ObjectCaching;
import jp.internal.cluster.Job;
import jp.internal.inspect.MovabilityCheck;
import jp.internal.migration.ObjectMigration;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectFields;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.placement.planner.MoveOrder;
import jp.internal.placement.planner.MoveOutcome;
import jp.internal.placement.planner.MoveOutcome.Verdict;
import jp.lang.RemoteError;
import jp.lang.Resident;
import jp.spi.JobSettings;
import org.jspecify.annotations.Nullable;

/** Carries out one order of adaptive placement at the object's home. The program hears of no failure. */
public final class AdaptiveMove {
    private static final boolean LOGS = JobSettings.PLACEMENT_LOG.orElse(false);

    /** How long new calls are held back for the running ones to end. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long PATIENCE_WITH_WORKERS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    /** After this long, the rest of a node's orders wait for the next round. */
    private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final MoveOutcome BUSY = new MoveOutcome(Verdict.BUSY, 0, "it is in use");
    private static final MoveOutcome GONE = new MoveOutcome(Verdict.GONE, 0, "it is not here");

    /** The move that is under way on this node. There is one placer, and it waits for each. */
    private static volatile @Nullable AdaptiveMove current;

    private static final class Remote {
        static final RuntimeOperation CARRY_OUT = RuntimeOperation.ofStatic(Remote.class, "carryOut", args -> {
            long start = System.nanoTime();
            return Arrays.stream((MoveOrder[]) args.get(0))
                    .map(order -> System.nanoTime() - start < MOST_NANOS ? carryOut(args.job(), order) : BUSY)
                    .toArray(MoveOutcome[]::new);
        });
    }

    private final Thread thread = Thread.currentThread();
    private final MoveOrder order;
    private final ObjectEntry entry;
    private final Handle object;
    private @Nullable MoveOutcome lastCheck;

    private AdaptiveMove(MoveOrder order, ObjectEntry entry, Handle object) {
        this.order = order;
        this.entry = entry;
        this.object = object;
    }

    static List<MoveOutcome> carryOutOn(Job job, int node, List<MoveOrder> orders) {
        try {
            return List.of(Remote.CARRY_OUT.askNode(
                    job, node, MoveOutcome[].class, new Object[] {orders.toArray(MoveOrder[]::new)}));
        } catch (RemoteError noAnswer) {
            return Collections.nCopies(orders.size(), GONE);
        }
    }

    private static MoveOutcome carryOut(Job job, MoveOrder order) {
        ObjectEntry entry = RemoteObjectTable.of(job).directory().find(order.id());
        Handle object = entry == null ? null : entry.handle();
        if (entry == null || object == null || Handles.homeOf(object) != null || object instanceof Resident) {
            return GONE;
        }
        MoveOutcome outcome = new AdaptiveMove(order, entry, object).run();
        if (LOGS && (outcome.verdict() != Verdict.DONE || order.kind() != MoveOrder.Kind.INSPECT)) {
            System.err.println(
                    "placement: " + object.getClass().getName() + "@" + Long.toHexString(entry.id & Long.MAX_VALUE)
                            + (outcome.verdict() == Verdict.DONE
                                    ? " moved from node " + order.from() + " to node " + order.to()
                                    : " stays on node " + order.from() + ", because " + outcome.reason()));
        }
        return outcome;
    }

    private MoveOutcome run() {
        try {
            if (order.kind() == MoveOrder.Kind.INSPECT) {
                return inspect();
            }
            if (order.kind() == MoveOrder.Kind.SEND_BACK) {
                // The calls that this has held back are only just waking when the move closes the object again.
                MoveOutcome outcome = inspect();
                if (outcome.verdict() != Verdict.DONE) {
                    return outcome;
                }
            }
            current = this;
            boolean moved = ObjectMigration.migrateUnchecked(object, order.to());
            return !moved ? BUSY : lastCheck == null ? GONE : lastCheck;
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            if (lastCheck != null && lastCheck.verdict() != Verdict.DONE) {
                return lastCheck;
            }
            return new MoveOutcome(entry.job().isDead(order.to()) ? Verdict.BUSY : Verdict.UNFIT, 0, "of " + failure);
        } finally {
            current = null;
        }
    }

    /** The fields hold still only while the object is closed and empty. */
    private MoveOutcome inspect() {
        // Reading class files takes long, so no call is held back for it.
        MovabilityCheck.prepare(object.getClass());
        entry.beginMove();
        try {
            if (Handles.homeOf(object) != null) {
                return GONE;
            }
            if (ObjectGuard.CACHING) {
                ObjectCacheState.of(object).beforeWrite();
            }
            ObjectGuard.toggleClosed(object);
            try {
                return awaitEmpty() ? check() : BUSY;
            } finally {
                ObjectGuard.toggleClosed(object);
            }
        } finally {
            entry.endMove();
        }
    }

    private MoveOutcome check() {
        return new MovabilityCheck(object.getClass(), ObjectFields.of(object).read(object), order.mostBytes())
                .forPlacement(object, ObjectCaching.SNAPSHOTS);
    }

    private boolean awaitEmpty() {
        long patience = order.kind() == MoveOrder.Kind.SEND_BACK ? PATIENCE_WITH_WORKERS_NANOS : PATIENCE_NANOS;
        long start = System.nanoTime();
        while (!ObjectGuard.isClosedAndEmpty(object)) {
            if (System.nanoTime() - start > patience) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }

    /** Whether this thread is moving the object for adaptive placement. */
    @SuppressWarnings("ReferenceEquality") // Its own equals would be a call.
    private static boolean isMoving(Object object) {
        AdaptiveMove move = current;
        return move != null && move.object == object && move.thread.equals(Thread.currentThread());
    }

    /**
     * A reference is being written. A move writes the object's own first, once it is closed and empty, and before any field. So
     * this is the moment to call the move off if calls since the inspection have made the object unfit.
     */
    public static void beforeLending(Object value) {
        AdaptiveMove move = current;
        if (move != null && isMoving(value)) {
            // If the program has just moved it, this is a request to another home, where nobody would look.
            MoveOutcome outcome = Handles.homeOf(move.object) != null ? GONE : move.check();
            move.lastCheck = outcome;
            if (outcome.verdict() != Verdict.DONE) {
                throw new RemoteError("The move from node " + move.entry.job().node() + " is off", null, false);
            }
        }
    }
}
