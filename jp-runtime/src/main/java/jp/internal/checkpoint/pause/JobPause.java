package jp.internal.checkpoint.pause;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.checkpoint.pause.NodePause.Busy;
import jp.internal.checkpoint.pause.NodePause.Hold;
import jp.internal.checkpoint.pause.NodePause.Report;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import jp.spi.JobSettings;
import org.jspecify.annotations.Nullable;

/**
 * Holds the program's threads on all nodes, once each of them waits. A thread that waits for a reply only counts if the thread that
 * serves its call waits too, so no call is under way. Two looks in a row must find the job at rest, and the second suspends.
 *
 * <p>The thread that uses this must be none of the program's.
 */
public final class JobPause implements AutoCloseable {
    /** How long a thread may keep a save waiting. */
    public static final long PATIENCE_MILLIS = JobSettings.CHECKPOINT_WAIT_MILLIS.orElse(20_000L);

    /** Threads that poll with time-outs may never all wait at once. After so long, each is held as it is found waiting. */
    private static final long POLLERS_MILLIS = 500;

    /** A call or task that is queued has begun after so long, unless it waits behind one that is blocked. */
    private static final long QUEUES_MILLIS = 400;

    private static final RuntimeOperation LOOK = RuntimeOperation.ofStatic(
            JobPause.class, "look", args -> NodePause.OF_NODE.get(args.job()).look((Hold) args.get(0)));
    private static final RuntimeOperation CHECK = RuntimeOperation.ofStatic(
            JobPause.class, "check", args -> NodePause.OF_NODE.get(args.job()).check());
    private static final RuntimeOperation RELEASE = RuntimeOperation.ofStatic(JobPause.class, "release", args -> {
        NodePause.OF_NODE.get(args.job()).release((Boolean) args.get(0));
        return null;
    });

    /** All nodes' reports as one. */
    private static final class Survey {
        final List<Busy> busy = new ArrayList<>();
        final Set<String> blocked = new HashSet<>();
        long unfinished;
        boolean holdsAsynchronous;

        Survey(List<NodeAnswer> answers) {
            for (NodeAnswer answer : answers) {
                Report report = (Report) Objects.requireNonNull(answer.get());
                busy.addAll(report.busy());
                blocked.addAll(report.blocked());
                unfinished += report.unfinished();
                holdsAsynchronous |= report.holdsAsynchronous();
            }
        }

        /** Says what keeps the job from resting, or gives null. */
        @Nullable
        String obstacle() {
            Busy moving = busy.stream()
                    .filter(one -> one.running() || !blocked.contains(one.logical()))
                    .min(Comparator.comparing((Busy one) -> one.place() == null).thenComparing(one -> !one.running()))
                    .orElse(null);
            if (moving != null) {
                return describe(moving);
            }
            return unfinished > 0 && !holdsAsynchronous ? "asynchronous calls or tasks have not ended" : null;
        }

        String describe(Busy moving) {
            Busy origin = busy.stream()
                    .filter(one -> one.beganHere() && one.logical().equals(moving.logical()))
                    .findFirst()
                    .orElse(moving);
            return "the thread \"" + origin.name() + "\" of node " + origin.node() + " keeps running"
                    + (moving.place() == null ? "" : ", at " + moving.place());
        }
    }

    private final Job job;
    private long unfinished;
    private boolean hasQueues;
    private boolean ended;

    public JobPause(Job job) {
        this.job = job;
    }

    /** Returns when all threads are held. */
    public void begin() throws IOException {
        long start = System.nanoTime();
        long calmSince = start;
        String named = null;
        for (long gapMillis = 1; ; gapMillis = Math.min(gapMillis + 1, 20)) {
            boolean pollersToo = millisSince(start) > POLLERS_MILLIS;
            Survey first = new Survey(Broadcast.gather(job, LOOK, pollersToo ? Hold.TIMED_WAITERS : Hold.SLEEPERS));
            String obstacle = first.obstacle();
            calmSince = obstacle == null && first.unfinished == unfinished ? calmSince : System.nanoTime();
            unfinished = first.unfinished;
            hasQueues = first.holdsAsynchronous;
            if (obstacle == null && (!hasQueues || millisSince(calmSince) > QUEUES_MILLIS)) {
                sleep(1);
                Survey second = new Survey(Broadcast.gather(job, LOOK, Hold.ALL));
                obstacle = second.obstacle();
                if (obstacle == null && second.unfinished == unfinished) {
                    return;
                }
                Broadcast.tellAll(job, RELEASE, false);
            }
            // The runtime's threads that work for the culprit are also seen, but say less.
            named = obstacle != null && (named == null || obstacle.contains(", at ")) ? obstacle : named;
            if (named != null && millisSince(start) > PATIENCE_MILLIS) {
                throw new IOException(
                        named + ". A save waits until all other threads are blocked or have ended, and gives up after "
                                + PATIENCE_MILLIS + " ms (" + JobSettings.CHECKPOINT_WAIT_MILLIS.name() + ").");
            }
            sleep(gapMillis);
        }
    }

    /** Throws if the program has moved since {@link #begin}, by a way that holding its threads does not close. */
    public void requireUndisturbed() throws IOException {
        if (hasQueues) {
            sleep(QUEUES_MILLIS);
        }
        Survey now = new Survey(Broadcast.gather(job, CHECK));
        for (Busy one : now.busy) {
            if (one.running()) {
                throw new IOException(now.describe(one));
            }
        }
        if (now.unfinished != unfinished) {
            throw new IOException("an asynchronous call or a task ran while the state was being read");
        }
    }

    /** Whether a thread that works for the save is waiting in a serialization hook, where a held thread's lock may stop it for good. */
    public static boolean isWaitingInHook(Thread writer) {
        List<StackTraceElement> stack = List.of(writer.getStackTrace());
        return stack.stream().anyMatch(frame -> frame.getClassName().equals("java.io.ObjectOutputStream"))
                && (writer.getState() != Thread.State.RUNNABLE || stack.get(0).isNativeMethod());
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }

    private static void sleep(long millis) {
        for (long start = System.nanoTime(); millisSince(start) < millis; ) {
            // A program that interrupts every thread does not mean this one.
            Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    /** Lets the threads go. A second time, it does nothing. */
    @Override
    public void close() {
        if (!ended) {
            ended = true;
            Broadcast.tellAll(job, RELEASE, true);
        }
    }
}
