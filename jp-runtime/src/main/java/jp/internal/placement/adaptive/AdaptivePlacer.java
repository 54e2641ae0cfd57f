package jp.internal.placement.adaptive;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.placement.planner.MoveOrder;
import jp.internal.placement.planner.MoveOutcome;
import jp.internal.placement.planner.NetworkCosts;
import jp.internal.placement.planner.PlacementPlanner;
import jp.internal.placement.planner.WindowReport;
import jp.lang.RemoteError;
import karmi.transport.spi.MiddlewareThread;

/**
 * Runs the rounds of adaptive placement, on node 0: opens a window on all nodes, gives their reports to the {@link PlacementPlanner}, and
 * has its orders carried out. Rounds get rarer while nothing comes of them, and none begins unless a node has requested a round.
 */
public final class AdaptivePlacer extends MiddlewareThread {
    private static final long WINDOW_NANOS = TimeUnit.MILLISECONDS.toNanos(80);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(700);

    /** After so many rounds in a row without orders, a job has settled. */
    private static final int ROUNDS_TO_SETTLE = 4;

    /** A window disturbs the program, so a node of such a job rings only when its messages have cost about this much. */
    private static final long TOLERATED_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** The first has to wake its server. */
    private static final int PINGS = 3;

    /** Only node 0 has one. */
    private static final NodeLocal<AdaptivePlacer> OF_NODE = new NodeLocal<>() {
        @Override
        protected AdaptivePlacer create(Job job) {
            return new AdaptivePlacer(job);
        }
    };

    private static final class Remote {
        static final RuntimeOperation REQUEST_ROUND = RuntimeOperation.ofStatic(Remote.class, "ring", args -> {
                    of(args.job()).requested();
                    return null;
                })
                .stateless();

        static final RuntimeOperation PING = RuntimeOperation.ofStatic(Remote.class, "ping", args -> null);
    }

    private final Job job;
    private final int nodeCount;
    private final Semaphore requests = new Semaphore(0);
    private final AtomicLong rounds = new AtomicLong();
    private final AtomicLong messages = new AtomicLong();
    private final long epoch = System.nanoTime();
    private long requestsCounted;
    private int roundsWithoutOrders;

    /** The quickest that was measured, since a busy host only makes them slower. */
    private long roundTrip = TOLERATED_NANOS;

    private AdaptivePlacer(Job job) {
        super("jp-placer", true);
        this.job = job;
        nodeCount = job.nodeCount();
    }

    public static AdaptivePlacer of(Job job) {
        return OF_NODE.get(job);
    }

    private synchronized void requested() {
        messages.incrementAndGet();
        if (getState() == State.NEW) {
            start();
        }
        requests.release();
    }

    static void requestRound(Job from) {
        Remote.REQUEST_ROUND.callNode(from, 0);
    }

    /** How many rounds have ended. */
    public long rounds() {
        return rounds.get();
    }

    /** How many round trips they have taken on all nodes, the moves included. */
    public long messages() {
        return messages.get();
    }

    @Override
    public void run() {
        PlacementPlanner planner = new PlacementPlanner(nodeCount);
        long pause = 0;
        while (true) {
            boolean ordered = false;
            try {
                ordered = round(planner);
            } catch (RuntimeException | OutOfMemoryError e) {
                // A plan may be half made. Objects are where they are, and the next reports say where.
                planner = new PlacementPlanner(nodeCount);
            }
            roundsWithoutOrders = ordered ? 0 : Math.min(roundsWithoutOrders + 1, ROUNDS_TO_SETTLE);
            pause = ordered ? 0 : Math.min(2 * pause + WINDOW_NANOS, LONGEST_PAUSE_NANOS);
            if (!ordered) {
                rest(pause);
                requests.acquireUninterruptibly();
            }
            requests.drainPermits();
        }
    }

    /** Returns whether there were orders. */
    private boolean round(PlacementPlanner planner) {
        int allowance = roundsWithoutOrders < ROUNDS_TO_SETTLE
                ? 0
                : (int) (TOLERATED_NANOS / Math.max(NetworkCosts.MESSAGE, roundTrip));
        Map<Integer, long[]> movedIn = new HashMap<>();
        for (int node = 0; node < nodeCount; node++) {
            long[] ids = planner.movedTo(node);
            if (ids.length > 0) {
                movedIn.put(node, ids);
            }
        }
        // The tree's threads make these calls: one to open and one to close each other node's window.
        messages.addAndGet(2L * (WindowSampler.openOnAll(job, movedIn, allowance) - 1));
        rest(WINDOW_NANOS);
        Map<Integer, WindowReport> reports = WindowSampler.closeOnAll(job);
        Set<Integer> watching = reports.keySet();
        watching.stream().filter(node -> node != 0).findFirst().ifPresent(node -> ping(node, planner));
        List<MoveOrder> orders = planner.plan(now(), List.copyOf(reports.values()));
        for (int node : watching) {
            carryOut(node, orders.stream().filter(order -> order.from() == node).toList(), planner);
        }
        long sent = job.endpoint().control().requestsSent();
        messages.addAndGet(sent - requestsCounted);
        requestsCounted = sent;
        rounds.incrementAndGet();
        return !orders.isEmpty();
    }

    private void ping(int node, PlacementPlanner planner) {
        long quickest = Long.MAX_VALUE;
        try {
            for (int i = 0; i < PINGS; i++) {
                long start = System.nanoTime();
                Remote.PING.callNode(job, node);
                quickest = Math.min(quickest, System.nanoTime() - start);
            }
            roundTrip = Math.min(roundTrip, quickest);
            planner.roundTripTook(quickest);
        } catch (RemoteError ignored) {
            // The last figure holds.
        }
    }

    private void carryOut(int node, List<MoveOrder> orders, PlacementPlanner planner) {
        if (orders.isEmpty()) {
            return;
        }
        List<MoveOutcome> outcomes = AdaptiveMove.carryOutOn(job, node, orders);
        for (int i = 0; i < orders.size(); i++) {
            planner.learn(now(), orders.get(i), outcomes.get(i));
            if (node != 0 && orders.get(i).kind() != MoveOrder.Kind.INSPECT) {
                messages.incrementAndGet();
            }
        }
    }

    private long now() {
        return System.nanoTime() - epoch;
    }

    private static void rest(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
            // A program that interrupts every thread does not mean this one.
            Thread.interrupted();
        }
    }
}
