package jp.launcher.internal.progress;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import jp.spi.control.TaskTally;

/** Adds up the nodes' task counts, and puts them into words. It does no I/O. */
public final class TaskProgress {
    /** The rate is that of the last so many tasks or this long, whichever reaches further back. */
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final int WINDOW_TASKS = 50;

    private record Sample(long nanos, long done, long forks) {}

    private final LongSupplier clock;
    private final Map<Integer, TaskTally> byNode = new HashMap<>();
    private final Set<Integer> dead = new HashSet<>();

    /** Of the current stretch of work, when the count changed. */
    private final ArrayDeque<Sample> samples = new ArrayDeque<>();

    public TaskProgress(LongSupplier clock) {
        this.clock = clock;
    }

    public synchronized void received(int node, TaskTally tally) {
        if (!dead.contains(node)) {
            byNode.put(node, tally);
        }
    }

    /** What the node has done still counts. What it was waiting for no longer does. */
    public synchronized void lost(int node) {
        TaskTally last = byNode.getOrDefault(node, TaskTally.NONE);
        byNode.put(node, new TaskTally(Math.min(last.announced(), last.done()), last.done(), last.forks(), 0, 0));
        dead.add(node);
    }

    private TaskTally sum() {
        return byNode.values().stream().reduce(TaskTally.NONE, TaskTally::plus);
    }

    /** Such as {@code 1,200 of 5,000 tasks done, 210/s, 18 s left, 7 of 8 cores busy}. A checkpoint that is being saved or restored takes its place. It is empty while there is neither. */
    public synchronized String line() {
        TaskTally sum = sum();
        if (!sum.checkpoint().isEmpty()) {
            return sum.checkpoint();
        }
        long left = Math.max(0, sum.announced() - sum.done());
        if (left == 0 && sum.busyCores() == 0) {
            samples.clear();
            return "";
        }
        StringBuilder line = new StringBuilder(count(sum));
        double rate = ratePerSecond(sum);
        if (rate > 0) {
            line.append(
                    String.format(Locale.ROOT, rate < 0.1 ? ", %.2g/s" : rate < 10 ? ", %.1f/s" : ", %,.0f/s", rate));
            // Forks may be the bulk of the rate, and their number is open.
            if (left > 0 && sum.forks() == samples.element().forks) {
                line.append(", ").append(time((long) Math.ceil(left / rate))).append(" left");
            }
        }
        return line + ", " + sum.busyCores() + " of " + sum.cores() + " cores busy";
    }

    /** For the job's end. It is empty if there never was a task. */
    public synchronized String summary() {
        TaskTally sum = sum();
        return sum.announced() + sum.forks() == 0 ? "" : count(sum);
    }

    private static String count(TaskTally sum) {
        long done = sum.done() + sum.forks();
        return sum.announced() > sum.done()
                ? String.format(Locale.ROOT, "%,d of %,d tasks done", done, sum.announced() + sum.forks())
                : String.format(Locale.ROOT, done == 1 ? "%d task done" : "%,d tasks done", done);
    }

    private double ratePerSecond(TaskTally sum) {
        Sample now = new Sample(clock.getAsLong(), sum.done() + sum.forks(), sum.forks());
        if (samples.isEmpty() || samples.getLast().done != now.done) {
            samples.add(now);
        }
        Sample first = samples.remove();
        while (!samples.isEmpty()
                && now.nanos - samples.element().nanos >= WINDOW_NANOS
                && now.done - samples.element().done >= WINDOW_TASKS) {
            first = samples.remove();
        }
        samples.addFirst(first);
        return now.nanos == first.nanos ? 0 : (now.done - first.done) * 1e9 / (now.nanos - first.nanos);
    }

    private static String time(long seconds) {
        return seconds < 120
                ? seconds + " s"
                : seconds < 7200 ? (seconds + 30) / 60 + " min" : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }
}
