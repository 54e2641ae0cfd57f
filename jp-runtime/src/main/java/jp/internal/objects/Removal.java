package jp.internal.objects;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.inspect.MoveCheck;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.placement.Order;
import jp.internal.placement.Outcome;
import jp.internal.placement.Outcome.Verdict;
import jp.internal.settings.JobSettings;
import jp.lang.RemoteError;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** Carries out one order of adaptive placement at the object's home. The program hears of no failure. */
final class Removal {
    private static final boolean LOGS = JobSettings.PLACEMENT_LOG.orElse(false);

    /** How long new calls are held back for the running ones to end. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long PATIENCE_WITH_WORKERS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    /** After this long, the rest of a node's orders wait for the next round. */
    private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final Outcome BUSY = new Outcome(Verdict.BUSY, 0, "it is in use");
    private static final Outcome GONE = new Outcome(Verdict.GONE, 0, "it is not here");

    /** The move that is under way on this node. There is one placer, and it waits for each. */
    private static volatile @Nullable Removal current;

    private static final class Remote {
        static final Builtin CARRY_OUT = Builtin.ofStatic(Remote.class, "carryOut", args -> {
            long start = System.nanoTime();
            return Arrays.stream((Order[]) args.get(0))
                    .map(order -> System.nanoTime() - start < MOST_NANOS ? carryOut(order) : BUSY)
                    .toArray(Outcome[]::new);
        });
    }

    private final Thread thread = Thread.currentThread();
    private final Order order;
    private final Identity identity;
    private final Handle object;
    private @Nullable Outcome lastLook;

    private Removal(Order order, Identity identity, Handle object) {
        this.order = order;
        this.identity = identity;
        this.object = object;
    }

    static List<Outcome> carryOutOn(int node, List<Order> orders) {
        try {
            return List.of(
                    Remote.CARRY_OUT.askNode(node, Outcome[].class, new Object[] {orders.toArray(Order[]::new)}));
        } catch (RemoteError noAnswer) {
            return Collections.nCopies(orders.size(), GONE);
        }
    }

    private static Outcome carryOut(Order order) {
        Identity identity = Identities.directory().find(order.id());
        Handle object = identity == null ? null : identity.handle();
        if (identity == null || object == null || object.home != null || object instanceof Resident) {
            return GONE;
        }
        Outcome outcome = new Removal(order, identity, object).run();
        if (LOGS && (outcome.verdict() != Verdict.DONE || order.kind() != Order.Kind.INSPECT)) {
            System.err.println(
                    "placement: " + object.getClass().getName() + "@" + Long.toHexString(identity.id & Long.MAX_VALUE)
                            + (outcome.verdict() == Verdict.DONE
                                    ? " moved from node " + order.from() + " to node " + order.to()
                                    : " stays on node " + order.from() + ", because " + outcome.reason()));
        }
        return outcome;
    }

    private Outcome run() {
        try {
            if (order.kind() == Order.Kind.INSPECT) {
                return inspect();
            }
            if (order.kind() == Order.Kind.SEND_BACK) {
                // The calls that this has held back are only just waking when the move closes the object again.
                Outcome outcome = inspect();
                if (outcome.verdict() != Verdict.DONE) {
                    return outcome;
                }
            }
            current = this;
            boolean moved = Migration.migrate(object, order.to());
            return !moved ? BUSY : lastLook == null ? GONE : lastLook;
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            if (lastLook != null && lastLook.verdict() != Verdict.DONE) {
                return lastLook;
            }
            return new Outcome(Losses.isDead(order.to()) ? Verdict.BUSY : Verdict.UNFIT, 0, "of " + failure);
        } finally {
            current = null;
        }
    }

    /** The fields hold still only while the object is closed and empty. */
    private Outcome inspect() {
        // Reading class files takes long, so no call is held back for it.
        MoveCheck.prepare(object.getClass());
        identity.beginMove();
        try {
            if (object.home != null) {
                return GONE;
            }
            if (Guard.CACHING) {
                Sharing.of(object).beforeWrite();
            }
            Guard.toggleClosed(object);
            try {
                return awaitEmpty() ? check() : BUSY;
            } finally {
                Guard.toggleClosed(object);
            }
        } finally {
            identity.endMove();
        }
    }

    private Outcome check() {
        return new MoveCheck(object.getClass(), State.of(object).read(object), order.mostBytes())
                .forPlacement(object, Caching.SNAPSHOTS);
    }

    private boolean awaitEmpty() {
        long patience = order.kind() == Order.Kind.SEND_BACK ? PATIENCE_WITH_WORKERS_NANOS : PATIENCE_NANOS;
        long start = System.nanoTime();
        while (!Guard.isClosedAndEmpty(object)) {
            if (System.nanoTime() - start > patience) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }

    /** Whether this thread is moving the object for adaptive placement, which has its own, stricter check. */
    @SuppressWarnings("ReferenceEquality") // Its own equals would be a call.
    static boolean isMoving(Object object) {
        Removal removal = current;
        return removal != null && removal.object == object && removal.thread.equals(Thread.currentThread());
    }

    /**
     * A reference is being written. A move writes the object's own first, once it is closed and empty, and before any field. So
     * this is the moment to call the move off if calls since the inspection have made the object unfit.
     */
    static void beforeLending(Object value) {
        Removal removal = current;
        if (removal != null && isMoving(value)) {
            // If the program has just moved it, this is a request to another home, where nobody would look.
            Outcome outcome = removal.object.home != null ? GONE : removal.check();
            removal.lastLook = outcome;
            if (outcome.verdict() != Verdict.DONE) {
                throw new RemoteError("The move from node " + Job.current().node() + " is off", null, false);
            }
        }
    }
}
