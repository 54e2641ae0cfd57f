package jp.internal.tasks.stealing;

import java.util.AbstractList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import jp.internal.async.AsyncNode;
import jp.internal.async.AsyncRequest;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.tasks.NodeCores;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import org.jspecify.annotations.Nullable;

/** A node's pool for forked tasks. Its threads are daemons, as those of the JDK's common pool are. */
final class StealingPool extends ForkJoinPool {
    private static final int MOST_THREADS = 0x7fff;
    private static final long IDLE_SECONDS = 10;

    private static final NodeLocal<StealingPool> OF_NODE = new NodeLocal<>() {
        @Override
        protected StealingPool create(Job job) {
            StealingPool pool = new StealingPool(job);
            TaskCounts.of(job).forkThreads = pool::getRunningThreadCount;
            if (pool.balancer != null) {
                pool.balancer.start();
            }
            return pool;
        }
    };

    static final class Worker extends ForkJoinWorkerThread {
        final LoopBodies bodies = new LoopBodies();

        /** How many tasks it is running inside each other. */
        int depth;

        private Worker(ForkJoinPool pool) {
            super(pool);
            setName("jp-fork-" + ((StealingPool) pool).threadsMade.incrementAndGet());
            setContextClassLoader(ClassLoader.getSystemClassLoader());
        }
    }

    /** Ends {@link #drainTasksTo} after one task. The JDK offers no other way to steal from outside a pool. */
    private static final class FirstOnly extends AbstractList<ForkJoinTask<?>> {
        @SuppressWarnings({"serial", "StaticAssignmentOfThrowable"}) // It has no state, and is never serialized.
        static final RuntimeException ENOUGH = new RuntimeException(null, null, false, false) {};

        @Nullable
        ForkJoinTask<?> taken;

        @Override
        public boolean add(ForkJoinTask<?> task) {
            taken = task;
            throw ENOUGH;
        }

        @Override
        public ForkJoinTask<?> get(int index) {
            throw new IndexOutOfBoundsException(index);
        }

        @Override
        public int size() {
            return 0;
        }
    }

    final Job job;
    final AsyncNode async;

    /** Null in a job of one node. */
    final @Nullable WorkBalancer balancer;

    private final AtomicInteger roots = new AtomicInteger();
    private final AtomicInteger threadsMade = new AtomicInteger();

    /** A thread that joins a task on another node is replaced, so that every core stays at work. */
    private StealingPool(Job job) {
        super(
                NodeCores.HERE,
                Worker::new,
                null,
                false,
                0,
                MOST_THREADS,
                NodeCores.HERE,
                null,
                IDLE_SECONDS,
                TimeUnit.SECONDS);
        this.job = job;
        async = AsyncNode.of(job);
        balancer = job.nodeCount() > 1 ? new WorkBalancer(this) : null;
    }

    static StealingPool of(Job job) {
        return OF_NODE.get(job);
    }

    /** Queues a task for a thread outside the pool. */
    RootTask start(StealableTask<?> task, int hopsLeft) {
        return start(new RootTask(this, task, hopsLeft, null));
    }

    /** Queues a task that another node has given to this one. */
    @SuppressWarnings("FutureReturnValueIgnored") // It answers the request itself.
    void receive(AsyncRequest request) {
        start(new RootTask(this, (StealableTask<?>) TaskCopy.taskIn(request), (int) request.primitives[0], request));
    }

    private RootTask start(RootTask root) {
        if (roots.getAndIncrement() == 0 && balancer != null) {
            balancer.forgetSizes();
        }
        execute(root);
        wakeBalancer();
        return root;
    }

    void rootEnded() {
        roots.decrementAndGet();
        wakeBalancer();
    }

    /** Whether no task can be forked here until another root comes. */
    boolean isIdle() {
        return roots.get() == 0 && isQuiescent();
    }

    long queuedTasks() {
        return getQueuedTaskCount() + getQueuedSubmissionCount();
    }

    /** A thread that is blocked in a join does not count as active. */
    boolean hasFreeCore() {
        return getActiveThreadCount() < getParallelism();
    }

    /** Takes the oldest task of some thread, which is as a rule its largest. Gives null if none waits. */
    @Nullable
    ForkJoinTask<?> steal() {
        FirstOnly first = new FirstOnly();
        try {
            drainTasksTo(first);
        } catch (RuntimeException e) {
            if (e != FirstOnly.ENOUGH) {
                throw e;
            }
        }
        return first.taken;
    }

    void wakeBalancer() {
        if (balancer != null) {
            balancer.wake();
        }
    }
}
