package jp.internal.tasks.executor;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.async.AsyncCaller;
import jp.internal.async.AsyncNode;
import jp.internal.async.limits.ActivitySigns;
import jp.internal.async.limits.GrowingThreadPool;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.cluster.Job;
import jp.internal.placement.InitialPlacement;
import jp.internal.tasks.NodeCores;
import jp.internal.tasks.TaskCounts;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one thread at work for each core while tasks wait. A blocked thread does not count, since it may be waiting for a task
 * that has yet to start. One that computes or sleeps does, or this node would start tasks that another could run sooner.
 *
 * <p>The scheduler's lock guards all state.
 */
final class TaskWorkers {
    private static final long FAST_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long SLOW_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(16);

    /** One thread, for as long as it finds tasks. */
    final class Worker implements Runnable {
        /** For the tasks that its tasks submit. */
        private @Nullable AsyncCaller caller;

        private @Nullable QueuedTask task;

        /** Whether it has said that it waits for a future. */
        private boolean awaits;

        /** Whether the watcher has found it blocked. */
        private boolean seenBlocked;

        private Thread.State seenState = Thread.State.NEW;

        /** Set while it waits for outcomes to leave, which more threads would only add to. */
        private volatile boolean heldBack;

        // Only the watcher uses these.
        private @Nullable QueuedTask lastSeen;
        private int waitingSamples;
        private long cpuNanos;

        @Override
        public void run() {
            current.set(this);
            try {
                for (QueuedTask next = next(this, true); next != null; next = next(this, false)) {
                    next.run();
                    InitialPlacement.setTarget(-1);
                    pool.noteEnd();
                    if (async.unsent().isFull()) {
                        heldBack = true;
                        async.unsent().awaitRoom();
                        heldBack = false;
                    }
                }
            } finally {
                current.remove();
                leaveAfterError(this);
            }
        }

        AsyncCaller caller() {
            if (caller == null) {
                caller = new AsyncCaller(async, false, true);
            }
            return caller;
        }
    }

    private final TaskScheduler scheduler;
    private final AsyncNode async;
    private final TaskCounts counts;
    private final GrowingThreadPool<Worker> pool;

    @SuppressWarnings("ThreadLocalUsage") // There is one for each node.
    private final ThreadLocal<Worker> current = new ThreadLocal<>();

    private final List<Worker> running = new ArrayList<>();
    private final Watcher watcher = new Watcher();

    /** Those that the pool has yet to run. */
    private int starting;

    /** Those of them that it has refused at once. */
    private int unstarted;

    private int awaiting;
    private int seenBlocked;

    /** Threads of {@code RemoteTask}s that use the cores of blocked workers. */
    private int lent;

    private boolean watched;

    TaskWorkers(Job job, TaskScheduler scheduler) {
        this.scheduler = scheduler;
        async = AsyncNode.of(job);
        counts = TaskCounts.of(job);
        pool = new GrowingThreadPool<>(job.node(), "jp-task", false, Integer.MAX_VALUE, this::refuse);
        async.watch(pool);
        counts.executorThreads = this::busyThreads;
    }

    /** Null unless this thread runs a task. It needs no lock. */
    @Nullable
    Worker current() {
        return current.get();
    }

    private int busyThreads() {
        synchronized (scheduler) {
            return running.size() - awaiting - seenBlocked;
        }
    }

    int freeCores() {
        return NodeCores.HERE + awaiting + Math.max(0, seenBlocked - lent) - running.size() - starting;
    }

    int tasksPerCore() {
        return 1 + Math.max(0, seenBlocked - lent) / NodeCores.HERE;
    }

    /** Starts threads for so many waiting tasks, and gives how many of them a thread is about to take. */
    int startFor(int tasks) {
        if (seenBlocked > 0 && starting < tasks && freeCores() > 0) {
            running.forEach(this::unmarkIfWoken);
        }
        while (starting < tasks && freeCores() > 0) {
            starting++;
            pool.submit(new Worker());
        }
        if (starting < tasks && !watched) {
            watched = watcher.wake();
        }
        return Math.min(starting, tasks);
    }

    /** The watcher's last look may be some time ago. */
    private void unmarkIfWoken(Worker worker) {
        Thread thread = worker.task == null ? null : worker.task.runner;
        if (worker.seenBlocked && thread != null && thread.getState() != worker.seenState) {
            markBlocked(worker, false);
        }
    }

    /** Ends the worker's last task, and gives it another or retires it. */
    private @Nullable QueuedTask next(Worker worker, boolean isFirst) {
        synchronized (scheduler) {
            if (isFirst) {
                starting--;
                running.add(worker);
            }
            release(worker);
            // An interrupt is sent under this lock, so one for the last task cannot reach the next.
            Thread.interrupted();
            QueuedTask task = freeCores() >= 0 ? scheduler.poll() : null;
            if (task == null) {
                running.remove(worker);
                scheduler.dispatch();
            } else {
                worker.task = task;
                task.runner = Thread.currentThread();
            }
            return task;
        }
    }

    private void release(Worker worker) {
        if (worker.task != null) {
            worker.task.runner = null;
            worker.task = null;
        }
        markBlocked(worker, false);
    }

    private void leaveAfterError(Worker worker) {
        synchronized (scheduler) {
            if (worker.task != null) {
                release(worker);
                running.remove(worker);
                scheduler.dispatch();
            }
        }
    }

    /** The pool may call this under the scheduler's lock, where no task must end. The watcher then tries again. */
    private void refuse(Worker worker, AsyncFailure failure) {
        if (Thread.holdsLock(scheduler)) {
            unstarted++;
            watched = watcher.wake();
            return;
        }
        synchronized (scheduler) {
            starting--;
        }
        scheduler.refuseAll(failure);
    }

    /** Frees a worker's core while its task waits for a future, or takes it back. */
    void setAwaiting(Worker worker, boolean awaits) {
        markBlocked(worker, false);
        if (worker.awaits != awaits) {
            worker.awaits = awaits;
            awaiting += awaits ? 1 : -1;
        }
    }

    private void markBlocked(Worker worker, boolean blocked) {
        if (worker.seenBlocked != blocked) {
            worker.seenBlocked = blocked;
            seenBlocked += blocked ? 1 : -1;
        }
    }

    List<QueuedTask> runningTasks() {
        List<QueuedTask> tasks = new ArrayList<>();
        for (Worker worker : running) {
            if (worker.task != null) {
                tasks.add(worker.task);
            }
        }
        return tasks;
    }

    /** Finds the blocked workers. It is awake only while tasks wait or a worker is marked. */
    private final class Watcher extends MiddlewareThread {
        private record Sample(Worker worker, QueuedTask task, Thread thread, State state) {}

        Watcher() {
            super("jp-task-watcher", true);
        }

        boolean wake() {
            try {
                if (getState() == State.NEW) {
                    start();
                }
                LockSupport.unpark(this);
                return true;
            } catch (OutOfMemoryError noThread) {
                return false;
            }
        }

        @Override
        public void run() {
            for (long tick = FAST_TICK_NANOS; ; ) {
                Thread.interrupted();
                LockSupport.parkNanos(tick);
                try {
                    tick = look(tick) ? FAST_TICK_NANOS : Math.min(SLOW_TICK_NANOS, 2 * tick);
                } catch (OutOfMemoryError ignored) {
                    // The program has filled the heap. A later tick tries again.
                }
                // Sleeping only after slow ticks spares a stream of short tasks a wake-up for each.
                if (tick == SLOW_TICK_NANOS && !staysAwake()) {
                    LockSupport.park();
                    tick = FAST_TICK_NANOS;
                }
            }
        }

        private boolean staysAwake() {
            synchronized (scheduler) {
                watched = scheduler.waitingTasks() > 0 || seenBlocked > 0;
                if (!watched) {
                    running.forEach(worker -> worker.lastSeen = null);
                }
                return watched;
            }
        }

        /** Gives whether a worker has begun to wait. */
        private boolean look(long tick) {
            List<Sample> samples = new ArrayList<>();
            boolean hasNews;
            synchronized (scheduler) {
                for (Worker worker : running) {
                    QueuedTask task = worker.task;
                    if (task != worker.lastSeen) {
                        worker.lastSeen = task;
                        worker.waitingSamples = 0;
                    } else if (task != null && task.runner != null && !worker.awaits) {
                        samples.add(new Sample(worker, task, task.runner, task.runner.getState()));
                    }
                }
                hasNews = scheduler.hasNestedTasks() && samples.size() < running.size() - awaiting;
            }
            for (Sample sample : samples) {
                Worker worker = sample.worker;
                worker.waitingSamples = isWaiting(sample, tick) ? Math.min(3, worker.waitingSamples + 1) : 0;
                hasNews |= worker.waitingSamples == 1 || worker.waitingSamples == 2;
            }
            int forkThreads = counts.forkThreads.getAsInt();
            synchronized (scheduler) {
                // A single sample may have met a short wait for a lock.
                for (Sample sample : samples) {
                    Worker worker = sample.worker;
                    if (worker.task == sample.task && !worker.awaits) {
                        markBlocked(worker, worker.waitingSamples > 1);
                        worker.seenState = sample.state;
                    }
                }
                lent = forkThreads;
                starting -= unstarted;
                unstarted = 0;
                scheduler.dispatch();
            }
            return hasNews;
        }

        /** A thread that waits for another node is in native code, so only its time tells it from one that computes there. */
        @SuppressWarnings("deprecation") // threadId() needs JDK 19.
        private boolean isWaiting(Sample sample, long tick) {
            if (sample.worker.heldBack || !ActivitySigns.isWaiting(sample.thread)) {
                return false;
            }
            long before = sample.worker.cpuNanos;
            sample.worker.cpuNanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(sample.thread.getId());
            return sample.worker.waitingSamples == 0 || sample.worker.cpuNanos - before < tick / 8;
        }
    }
}
