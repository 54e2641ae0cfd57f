package jp.internal.placement.adaptive;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.placement.planner.WindowReport;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/**
 * A node's part in adaptive placement. It requests a round from the {@link AdaptivePlacer} when there is something to see, and watches the calls during
 * the windows that the placer opens. In between it sleeps without a timer.
 */
final class WindowSampler extends MiddlewareThread {
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** The placer may be held up by a frozen node, and the program must not pay for that. */
    private static final int MOST_INTERVALS = 100;

    private static final WindowSampler INSTANCE = launch();

    private static final class Remote {
        static final RuntimeOperation OPEN = RuntimeOperation.ofStatic(Remote.class, "open", args -> {
            long[] movedIn = (long[]) ((Map<?, ?>) args.get(0)).get(args.job().node());
            INSTANCE.open(movedIn == null ? new long[0] : movedIn, (Integer) args.get(1));
            return null;
        });

        static final RuntimeOperation CLOSE =
                RuntimeOperation.ofStatic(Remote.class, "close", args -> INSTANCE.close());
    }

    private final Job job = Job.current();
    private volatile boolean roundWanted;

    // Guarded by this.
    private @Nullable WindowTotals totals;
    private @Nullable SampleInterval interval;
    private int intervals;
    private boolean hasMovedIn;
    private int allowance;
    private Map<Long, Long> timesAtOpening = Map.of();

    private WindowSampler() {
        super("jp-window-sampler", true);
    }

    private static WindowSampler launch() {
        WindowSampler sampler = new WindowSampler();
        sampler.start();
        return sampler;
    }

    /** Does not wait, since a thread of the program calls it. */
    static void requestRound() {
        INSTANCE.roundWanted = true;
        LockSupport.unpark(INSTANCE);
    }

    /**
     * Returns how many nodes it has asked.
     *
     * @param movedIn for the nodes that have any, the objects that have just moved there
     * @param allowance how many messages a node may send after the window without requesting a round at once
     */
    static int openOnAll(Job from, Map<Integer, long[]> movedIn, int allowance) {
        return Broadcast.gather(from, Remote.OPEN, movedIn, allowance).size();
    }

    /** Gives the reports by node. Nothing moves from or to a node that gives none. */
    static SortedMap<Integer, WindowReport> closeOnAll(Job from) {
        SortedMap<Integer, WindowReport> reports = new TreeMap<>();
        for (NodeAnswer answer : Broadcast.gather(from, Remote.CLOSE)) {
            if (answer.result() instanceof WindowReport report) {
                reports.put(answer.node(), report);
            }
        }
        return reports;
    }

    @Override
    public void run() {
        while (true) {
            try {
                // A program that interrupts every thread does not mean this one.
                Thread.interrupted();
                if (roundWanted) {
                    roundWanted = false;
                    AdaptivePlacer.requestRound(job);
                } else if (isWatching()) {
                    LockSupport.parkNanos(this, INTERVAL_NANOS);
                    turn();
                } else {
                    LockSupport.park(this);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                // The job is ending, or short of memory. Later calls request a round again.
                stopWatching();
            }
        }
    }

    private synchronized boolean isWatching() {
        return interval != null;
    }

    private synchronized void open(long[] movedIn, int messagesAllowed) {
        allowance = messagesAllowed;
        hasMovedIn = movedIn.length > 0;
        timesAtOpening = processorTimes();
        totals = new WindowTotals(job, movedIn);
        intervals = 0;
        startInterval();
        LockSupport.unpark(this);
    }

    private void startInterval() {
        interval = new SampleInterval();
        CallSampling.show(interval);
    }

    private synchronized void turn() {
        if (totals != null && interval != null) {
            totals.add(interval);
            if (++intervals < MOST_INTERVALS) {
                startInterval();
            } else {
                stopWatching();
            }
        }
    }

    private synchronized void stopWatching() {
        interval = null;
        CallSampling.rest(hasMovedIn, allowance);
    }

    private synchronized @Nullable WindowReport close() {
        turn();
        stopWatching();
        WindowTotals done = totals;
        totals = null;
        long load = 0;
        for (Map.Entry<Long, Long> thread : processorTimes().entrySet()) {
            load += Math.max(0, thread.getValue() - timesAtOpening.getOrDefault(thread.getKey(), 0L));
        }
        return done == null ? null : done.report(load);
    }

    /** By thread. The process's time would include the JIT's, which is most of it when placement matters most. */
    private static Map<Long, Long> processorTimes() {
        long[] ids = CallCpuTimer.THREADS.getAllThreadIds();
        long[] times = CallCpuTimer.THREADS.getThreadCpuTime(ids);
        Map<Long, Long> byThread = new HashMap<>();
        for (int i = 0; i < ids.length; i++) {
            byThread.put(ids[i], times[i]);
        }
        return byThread;
    }
}
