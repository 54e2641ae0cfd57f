package jp.internal.placement.adaptive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.placement.planner.NetworkCosts;
import jp.internal.placement.planner.WindowReport;
import org.jspecify.annotations.Nullable;

/** Adds the intervals of one window up to a report. */
final class WindowTotals {
    private static final int MOST_OBJECTS = 8192;
    private static final int MOST_PAIRS = 8192;

    /** An object is occupied, and not working, while it waits for an answer; */
    private static final long WAIT_FOR_ANSWER = 3 * NetworkCosts.MESSAGE;

    /** and while the runtime reads a call's arguments and writes its result. */
    private static final long SERVING = NetworkCosts.MESSAGE / 2;

    /** Local calls, and those that outlast the window, are not timed. Their object is found occupied, more often than by chance. */
    private static final int FEWEST_SIGHTINGS = 3;

    private static final class Use {
        final Map<Long, double[]> messagesByCallee = new HashMap<>();
        int sightings;
        long occupied;
        double timed;
        double overhead;
    }

    private final Map<ObjectEntry, Use> uses = new HashMap<>();
    private final int node;
    private final Use ofNode = new Use();
    private final long start = System.nanoTime();
    private long last = start;
    private int pairs;

    WindowTotals(Job job, long[] movedIn) {
        node = job.node();
        for (long id : movedIn) {
            ObjectEntry moved = RemoteObjectTable.of(job).directory().find(id);
            if (moved != null) {
                uses.put(moved, new Use());
            }
        }
    }

    void add(SampleInterval interval) {
        long now = System.nanoTime();
        // Before anything else, since a thread that this one has displaced is still where it was.
        uses.forEach((entry, use) -> {
            Handle object = entry.handle();
            if (object != null && (ObjectGuard.isClaimed(object) || ObjectGuard.isCounted(object))) {
                use.sightings++;
                use.occupied += now - last;
            }
        });
        last = now;
        interval.served.read(now, (note, calls) -> charge(note.callee(), calls * SERVING));
        interval.timed.read(now, (note, nanos) -> {
            Use use = useOf(note.callee());
            if (use != null) {
                use.timed += nanos;
            }
        });
        interval.remote.read(now, (note, messages) -> {
            count(note, messages);
            charge(note.caller(), messages * WAIT_FOR_ANSWER);
        });
        interval.streamed.read(now, this::count);
        interval.local.read(now, (note, messages) -> {
            count(note, messages);
            charge(note.callee(), 0);
        });
    }

    private @Nullable Use useOf(@Nullable ObjectEntry entry) {
        Use use = entry == null ? ofNode : uses.get(entry);
        if (use == null && uses.size() < MOST_OBJECTS) {
            use = new Use();
            uses.put(entry, use);
        }
        return use;
    }

    private void charge(@Nullable ObjectEntry entry, double nanos) {
        Use use = useOf(entry);
        if (use != null) {
            use.overhead += nanos;
        }
    }

    private void count(CallSamples.Sample note, double messages) {
        Use caller = useOf(note.caller());
        ObjectEntry callee = note.callee();
        if (caller == null || (caller == ofNode && callee == null)) {
            return;
        }
        Long key = callee == null ? note.node() : callee.id;
        double[] sum = caller.messagesByCallee.get(key);
        if (sum != null) {
            sum[0] += messages;
        } else if (pairs < MOST_PAIRS) {
            pairs++;
            caller.messagesByCallee.put(key, new double[] {messages});
        }
    }

    /** @param load the processor time of the window, which bounds the work: an occupied object may only be waiting */
    WindowReport report(long load) {
        long occupied = uses.values().stream().mapToLong(use -> use.occupied).sum();
        double working = Math.min(1, (double) load / Math.max(1, occupied));
        List<WindowReport.Presence> objects = new ArrayList<>();
        List<WindowReport.Calls> calls = new ArrayList<>();
        list(node, ofNode, calls);
        uses.forEach((entry, use) -> {
            Handle object = entry.handle();
            if (object != null && Handles.homeOf(object) == null) {
                double work = Math.max(use.timed, use.sightings < FEWEST_SIGHTINGS ? 0 : working * use.occupied);
                objects.add(new WindowReport.Presence(
                        entry.id, object.getClass().getName().hashCode(), (long) Math.max(0, work - use.overhead)));
            }
            list(entry.id, use, calls);
        });
        Runtime jvm = Runtime.getRuntime();
        long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
        // A node keeps half of its heap for itself. Beyond that it takes only small objects.
        return new WindowReport(
                node, last - start, load, Math.max(free / 1024, free - jvm.maxMemory() / 2), objects, calls);
    }

    private static void list(long caller, Use use, List<WindowReport.Calls> calls) {
        use.messagesByCallee.forEach((callee, sum) -> calls.add(new WindowReport.Calls(caller, callee, sum[0])));
    }
}
