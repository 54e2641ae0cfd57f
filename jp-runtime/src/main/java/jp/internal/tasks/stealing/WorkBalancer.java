package jp.internal.tasks.stealing;

import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.async.AsyncRequest;
import jp.internal.async.PendingCall;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.cluster.Job;
import jp.internal.profile.ProfileHooks;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskName;
import karmi.transport.spi.MiddlewareThread;

/**
 * Gives a node's waiting tasks to hungry neighbours, and asks them for work when a core is free. It looks at the pool by itself, so
 * that a fork pays nothing for it, and sleeps while the pool is idle.
 */
final class WorkBalancer extends MiddlewareThread {
    private static final long FIRST_TICK_NANOS = TimeUnit.MICROSECONDS.toNanos(50);
    private static final long LAST_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** A task that is shorter than this is not worth its trip. */
    private static final long SMALL_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    /** With more than these waiting, their owner will not miss the oldest soon, so there is no pause. */
    private static final int FEW_TASKS = 3;

    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(16);

    /** Short tasks go together, to about this much work. */
    private static final long GIFT_NANOS = TimeUnit.MILLISECONDS.toNanos(8);

    private static final int MOST_TASKS = 256;
    private static final long MOST_BYTES = 512 << 10;

    enum StealService implements AsyncRequest.Service {
        /** Runs a task, and answers with its outcome. */
        RUN,

        /** Says that the sender has a free core. It gets no answer. */
        HUNGRY;

        @Override
        public void accept(Job job, AsyncRequest request) {
            StealingPool pool = StealingPool.of(job);
            WorkBalancer balancer = Objects.requireNonNull(pool.balancer);
            // A node gets only what it has asked for, so the tasks that wait here need no bound.
            pool.async.release(request);
            if (this == RUN) {
                // In this order, the node never asks for more while it holds a task that is not yet in its pool.
                pool.receive(request);
                balancer.lifelines.exchangedWith(request.origin);
            } else {
                balancer.lifelines.askedBy(request.origin);
            }
            balancer.wake();
        }
    }

    private final StealingPool pool;
    private final Job job;
    private final Lifelines lifelines;

    private volatile boolean woken;

    // What the last gifts have shown. A lost update does no harm.
    private volatile long meanNanos = GIFT_NANOS;
    private volatile long pauseNanos;
    private volatile long pausedAt;

    WorkBalancer(StealingPool pool) {
        super("jp-fork-balancer", true);
        this.pool = pool;
        job = pool.job;
        lifelines = new Lifelines(job.node(), job.nodeCount(), job::isDead);
    }

    void wake() {
        woken = true;
        LockSupport.unpark(this);
    }

    /** A new computation starts with its largest tasks, whatever the last one ended with. */
    void forgetSizes() {
        meanNanos = GIFT_NANOS;
    }

    @Override
    public void run() {
        for (long tick = FIRST_TICK_NANOS; ; tick = woken ? FIRST_TICK_NANOS : Math.min(LAST_TICK_NANOS, 2 * tick)) {
            woken = false;
            Thread.interrupted();
            try {
                balance();
            } catch (OutOfMemoryError ignored) {
                // The program has filled the heap. A later tick tries again.
            }
            if (pool.isIdle() && !lifelines.mustAsk()) {
                LockSupport.park();
            } else {
                LockSupport.parkNanos(tick);
            }
        }
    }

    private void balance() {
        if (pool.hasFreeCore()) {
            if (lifelines.mustAsk() && pool.queuedTasks() == 0) {
                for (int node : lifelines.ranOut()) {
                    pool.async.request(
                            node, StealService.HUNGRY, AsyncRequest.NO_PRIMITIVES, AsyncRequest.NO_OBJECTS, 0, null);
                }
            }
        } else if (pauseNanos == 0 || pool.queuedTasks() > FEW_TASKS || System.nanoTime() - pausedAt > pauseNanos) {
            int node = lifelines.hungryNeighbour();
            while (node >= 0 && pool.async.getReady() == null && giveTo(node)) {
                node = lifelines.hungryNeighbour();
            }
        }
    }

    /** Gives false if no task could go. */
    private boolean giveTo(int node) {
        long count = Math.min(Math.min(MOST_TASKS, pool.queuedTasks() / 2), GIFT_NANOS / Math.max(1, meanNanos));
        long bytes = 0;
        int given = 0;
        do {
            ForkJoinTask<?> stolen = pool.steal();
            if (stolen == null) {
                break;
            }
            if (stolen.isDone()) {
                continue;
            }
            // A parallel stream inside a task forks into this pool too.
            if (!(stolen instanceof ForkedTask forked) || !forked.mayLeave()) {
                pool.execute(stolen);
                break;
            }
            StealableTask<?> task = Objects.requireNonNull(forked.task);
            TaskCopy copy;
            try {
                copy = TaskCopy.adopt(job, task.forThief());
            } catch (RuntimeException | Error e) {
                pool.execute(stolen);
                break;
            }
            lifelines.exchangedWith(node);
            forked.givenAwayBy = pool;
            new Gift(forked, copy, task.name(), node).send();
            given++;
            // The oldest range of a loop is half of what is left.
            bytes += task instanceof RangeTask ? MOST_BYTES : copy.weight;
        } while (given < count && bytes < MOST_BYTES);
        return given > 0;
    }

    /** Without the pause, a loop that forks and joins one small task at a time would make a round trip for each. */
    private void noteDuration(long nanos) {
        meanNanos = (meanNanos + nanos) / 2;
        pausedAt = System.nanoTime();
        pauseNanos = nanos < SMALL_NANOS ? Math.min(LONGEST_PAUSE_NANOS, 2 * pauseNanos + FIRST_TICK_NANOS) : 0;
    }

    /** One trip of a task to another node. */
    private final class Gift extends PendingCall<Object> {
        private final ForkedTask forked;
        private final TaskCopy copy;
        private final TaskName name;
        private final int node;

        Gift(ForkedTask forked, TaskCopy copy, TaskName name, int node) {
            super(pool.async, TaskCopy.OPERATION);
            this.forked = forked;
            this.copy = copy;
            this.name = name;
            this.node = node;
        }

        void send() {
            if (Job.PROFILED) {
                ProfileHooks.taskSent(job, name.code(), name.subject(), node);
            }
            copy.send(pool.async, node, StealService.RUN, new long[] {forked.hopsLeft() - 1}, true, this);
        }

        @Override
        protected void publish(AsyncOutcome outcome) {
            complete(outcome);
            AsyncFailure failure = outcome.failure;
            if (outcome.value instanceof RootTask.Answer answer) {
                noteDuration(answer.nanos());
                forked.end(outcome.failed ? null : answer.value(), outcome.failed ? (Throwable) answer.value() : null);
            } else if (failure == null) {
                forked.end(null, (Throwable) outcome.value);
            } else if (!failure.mayHaveRun() && job.isDead(node)) {
                pool.execute(forked);
            } else if (!failure.mayHaveRun() && copy.prepareToResend()) {
                new Gift(forked, copy, name, node).send();
            } else {
                // The node may have seen nothing of it, and would then never say that it is hungry.
                lifelines.askedBy(node);
                forked.end(null, failure.errorFor(name.subject()));
            }
        }
    }
}
