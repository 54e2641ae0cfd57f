package jp.internal.placement.adaptive;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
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

    private static final Semaphore REQUESTS = new Semaphore(0);
    private static final AtomicLong ROUNDS = new AtomicLong();
    private static final AtomicLong MESSAGES = new AtomicLong();

    /** Apart, so that only node 0 starts the thread. */
    private static final class Started {
        static {
            new AdaptivePlacer().start();
        }

        static void requestRound() {
            REQUESTS.release();
        }
    }

    private static final class Remote {
        static final RuntimeOperation REQUEST_ROUND = RuntimeOperation.ofStatic(Remote.class, "ring", args -> {
            MESSAGES.incrementAndGet();
            Started.requestRound();
            return null;
        });

        static final RuntimeOperation PING = RuntimeOperation.ofStatic(Remote.class, "ping", args -> null);
    }

    private final int nodeCount = Job.current().nodeCount();
    private final long epoch = System.nanoTime();
    private long requestsCounted;
    private int roundsWithoutOrders;

    /** The quickest that was measured, since a busy host only makes them slower. */
    private long roundTrip = TOLERATED_NANOS;

    private AdaptivePlacer() {
        super("jp-placer", true);
    }

    static void requestRound() {
        Remote.REQUEST_ROUND.callNode(0);
    }

    /** On node 0: how many rounds have ended. */
    public static long rounds() {
        return ROUNDS.get();
    }

    /** On node 0: how many round trips they have taken on all nodes, the moves included. */
    public static long messages() {
        return MESSAGES.get();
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
                REQUESTS.acquireUninterruptibly();
            }
            REQUESTS.drainPermits();
        }
    }

    /** Returns whether there were orders. */
    private boolean round(PlacementPlanner planner) {
        List<Integer> watching = new ArrayList<>();
        int allowance = roundsWithoutOrders < ROUNDS_TO_SETTLE
                ? 0
                : (int) (TOLERATED_NANOS / Math.max(NetworkCosts.MESSAGE, roundTrip));
        for (int node = 0; node < nodeCount; node++) {
            try {
                if (!Job.current().isDead(node)) {
                    WindowSampler.openOn(node, planner.movedTo(node), allowance);
                    watching.add(node);
                }
            } catch (RemoteError ignored) {
                // Nothing moves from or to a node that gives no report.
            }
        }
        rest(WINDOW_NANOS);
        List<WindowReport> reports = new ArrayList<>();
        for (int node : watching) {
            try {
                WindowReport report = WindowSampler.closeOn(node);
                if (report != null) {
                    reports.add(report);
                }
            } catch (RemoteError ignored) {
                // As above.
            }
        }
        watching.stream().filter(node -> node != 0).findFirst().ifPresent(node -> ping(node, planner));
        List<MoveOrder> orders = planner.plan(now(), reports);
        for (int node : watching) {
            carryOut(node, orders.stream().filter(order -> order.from() == node).toList(), planner);
        }
        long requests = Job.current().endpoint().control().requestsSent();
        MESSAGES.addAndGet(requests - requestsCounted);
        requestsCounted = requests;
        ROUNDS.incrementAndGet();
        return !orders.isEmpty();
    }

    private void ping(int node, PlacementPlanner planner) {
        long quickest = Long.MAX_VALUE;
        try {
            for (int i = 0; i < PINGS; i++) {
                long start = System.nanoTime();
                Remote.PING.callNode(node);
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
        List<MoveOutcome> outcomes = AdaptiveMove.carryOutOn(node, orders);
        for (int i = 0; i < orders.size(); i++) {
            planner.learn(now(), orders.get(i), outcomes.get(i));
            if (node != 0 && orders.get(i).kind() != MoveOrder.Kind.INSPECT) {
                MESSAGES.incrementAndGet();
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
