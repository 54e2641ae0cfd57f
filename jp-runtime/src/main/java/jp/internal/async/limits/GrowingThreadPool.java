package jp.internal.async.limits;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jp.internal.async.outcome.AsyncFailure;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/**
 * A pool of few threads that never lets a task starve. Tasks may wait for each other, as at a barrier, so it grows while its
 * workers are blocked and tasks wait. While they compute it grows slowly, in case they spin.
 *
 * <p>At its limit, or when the system has no more threads, tasks wait. After a {@link StallDetector} they are refused. Tasks that
 * cannot be refused then get threads beyond the limit, or else the watcher's own.
 */
public final class GrowingThreadPool<T extends Runnable> {
    /** Short, because a worker that is no daemon delays the job's end by this much. */
    private static final long IDLE_MILLIS = 40;

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** For each worker that computes, so many ticks without progress pass before another is added. */
    private static final int TICKS_A_WORKER = 3;

    private static final int MOST_AT_ONCE = 64;

    /** After a failure to start a thread, of which the JVM warns each time. */
    private static final int TICKS_BEFORE_RETRY = 250;

    private final int node;
    private final String name;
    private final boolean daemon;
    private final int size;
    private final long limit;
    private final StallDetector stall;
    private final Consumer<Thread> starter;
    private final @Nullable BiConsumer<T, AsyncFailure> refusal;

    /** Started before any task is taken, since no thread may be had by the time that it is needed. */
    private volatile @Nullable Watcher watcher;

    // Guarded by this.
    private final ArrayDeque<T> tasks = new ArrayDeque<>();
    private final Set<Thread> workers = new HashSet<>();
    private int idle;
    private int started;
    private int heldBack;
    private boolean watched;

    /** Why the last worker could not be started, if it could not. */
    private @Nullable OutOfMemoryError shortage;

    // Only whether these change matters.
    private int progress;
    private int ends;

    /**
     * @param node the number of the node, for messages
     * @param refusal ends a task that is not going to run; null if all must
     */
    public GrowingThreadPool(
            int node, String name, boolean daemon, int size, @Nullable BiConsumer<T, AsyncFailure> refusal) {
        this(node, name, daemon, size, refusal, AsyncLimits.THREADS.value(), new StallDetector(), Thread::start);
    }

    GrowingThreadPool(
            int node,
            String name,
            boolean daemon,
            int size,
            @Nullable BiConsumer<T, AsyncFailure> refusal,
            long limit,
            StallDetector stall,
            Consumer<Thread> starter) {
        this.node = node;
        this.name = name;
        this.daemon = daemon;
        this.size = (int) Math.min(size, limit);
        this.refusal = refusal;
        this.limit = limit;
        this.stall = stall;
        this.starter = starter;
    }

    /** Gives null, or why no task can be taken. For tasks that cannot be refused, it must once have given null. */
    public @Nullable AsyncFailure getReady() {
        return watcher != null ? null : startWatcher();
    }

    private synchronized @Nullable AsyncFailure startWatcher() {
        if (watcher == null) {
            try {
                Watcher fresh = new Watcher();
                starter.accept(fresh);
                watcher = fresh;
            } catch (OutOfMemoryError e) {
                return AsyncFailure.notRun(AsyncLimits.noThread(node, e), null);
            }
        }
        return null;
    }

    public void submit(T task) {
        AsyncFailure failure = getReady();
        if (failure != null && refusal != null) {
            refusal.accept(task, failure);
            return;
        }
        synchronized (this) {
            tasks.add(task);
            if (tasks.size() <= idle) {
                notify();
            } else if (workers.size() >= size || shortage != null || !addWorker()) {
                watch();
            }
        }
    }

    private void watch() {
        if (!watched) {
            watched = true;
            LockSupport.unpark(watcher);
        }
    }

    /** Includes {@link ActivitySigns#QUEUED}. */
    public Set<Long> signs() {
        Set<Long> signs = ActivitySigns.of(allWorkers());
        synchronized (this) {
            if (hasWaitingTasks() || heldBack > 0) {
                signs.add(ActivitySigns.QUEUED);
            }
        }
        return signs;
    }

    private synchronized List<Thread> allWorkers() {
        return List.copyOf(workers);
    }

    public synchronized boolean hasWaitingTasks() {
        return tasks.size() > idle;
    }

    /** Runs a wait that more workers would only join, so the pool does not grow meanwhile. */
    public void holdBack(Runnable wait) {
        synchronized (this) {
            heldBack++;
        }
        try {
            wait.run();
        } finally {
            synchronized (this) {
                heldBack--;
            }
        }
    }

    /** Says that a long task is not stuck. */
    public void noteProgress() {
        progress++;
    }

    /** Says that a part of a task has ended. That is no reason not to grow, but one not to refuse. */
    public void noteEnd() {
        ends++;
    }

    private boolean addWorker() {
        try {
            Thread worker = new Thread(null, this::work, name + "-" + ++started, 0, false);
            worker.setDaemon(daemon);
            worker.setContextClassLoader(ClassLoader.getSystemClassLoader());
            starter.accept(worker);
            workers.add(worker);
            shortage = null;
        } catch (OutOfMemoryError e) {
            shortage = e;
        }
        return shortage == null;
    }

    private void work() {
        try {
            while (runNext()) {
                Thread.interrupted();
            }
        } finally {
            retire();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // A worker that wakes to no task ends.
    private boolean runNext() {
        Runnable task;
        synchronized (this) {
            if (tasks.isEmpty()) {
                idle++;
                try {
                    wait(IDLE_MILLIS);
                } catch (InterruptedException e) {
                    // Meant for a call that has ended.
                } finally {
                    idle--;
                }
            }
            task = tasks.poll();
            if (task == null) {
                workers.remove(Thread.currentThread());
                return false;
            }
            progress++;
        }
        task.run();
        return true;
    }

    /** A worker that an error has ended must not leave tasks behind. */
    private synchronized void retire() {
        if (workers.remove(Thread.currentThread()) && !tasks.isEmpty()) {
            watch();
        }
    }

    /** Is awake while tasks wait, and a little longer. */
    private final class Watcher extends MiddlewareThread {
        private static final int LINGER_TICKS = 50;

        private int seenProgress;
        private int stuckTicks;
        private int ticksToRetry;
        private long cpuNanos;

        /** The limit, doubled for each stall of tasks that cannot be refused. */
        private long allowed = limit;

        Watcher() {
            super(name + "-watcher", true);
        }

        @Override
        public void run() {
            for (int calmTicks = 0; ; ) {
                boolean awake;
                synchronized (GrowingThreadPool.this) {
                    calmTicks = hasWaitingTasks() ? 0 : calmTicks + 1;
                    watched &= calmTicks <= LINGER_TICKS;
                    awake = watched;
                }
                Thread.interrupted();
                if (!awake) {
                    ticksToRetry = 0;
                    allowed = limit;
                    LockSupport.park();
                    calmTicks = 0;
                    continue;
                }
                LockSupport.parkNanos(TICK_NANOS);
                try {
                    tick();
                } catch (OutOfMemoryError ignored) {
                    // The program has filled the heap. A later tick tries again.
                }
            }
        }

        private void tick() {
            boolean full;
            OutOfMemoryError lack;
            long changes;
            synchronized (GrowingThreadPool.this) {
                if (!hasWaitingTasks() || heldBack > 0) {
                    return;
                }
                full = workers.size() >= allowed;
                lack = shortage;
                changes = (long) progress + ends;
            }
            if (!full && lack == null) {
                grow(workersNeeded());
                return;
            }
            boolean stalled = stall.hasLasted(changes, () -> ActivitySigns.of(allWorkers()));
            if (!full && --ticksToRetry <= 0) {
                ticksToRetry = TICKS_BEFORE_RETRY;
                if (grow(1)) {
                    return;
                }
            }
            if (refusal != null) {
                if (stalled) {
                    refuseAll(refusal, full ? null : lack);
                }
            } else if (full) {
                allowed *= stalled ? 2 : 1;
            } else if (stalled || allWorkers().isEmpty()) {
                runOneHere();
            }
        }

        private void refuseAll(BiConsumer<T, AsyncFailure> refuse, @Nullable OutOfMemoryError lack) {
            AsyncFailure failure = AsyncFailure.notRun(
                    lack != null
                            ? AsyncLimits.noThread(node, lack)
                            : "Node " + node + " runs as many calls as " + AsyncLimits.THREADS + " allows, and "
                                    + StallDetector.advice(),
                    null);
            List<T> refused;
            synchronized (GrowingThreadPool.this) {
                refused = List.copyOf(tasks);
                tasks.clear();
            }
            refused.forEach(task -> refuse.accept(task, failure));
        }

        private void runOneHere() {
            T task;
            synchronized (GrowingThreadPool.this) {
                task = tasks.poll();
            }
            if (task != null) {
                task.run();
            }
        }

        private int workersNeeded() {
            List<Thread> all;
            synchronized (GrowingThreadPool.this) {
                all = List.copyOf(workers);
                stuckTicks = progress == seenProgress ? stuckTicks + 1 : 0;
                seenProgress = progress;
            }
            int doubling = Math.max(1, Math.min(all.size(), MOST_AT_ONCE));
            if (all.stream()
                    .noneMatch(worker -> worker.getState() == State.RUNNABLE || worker.getState() == State.BLOCKED)) {
                return doubling;
            }
            if (stuckTicks == 0) {
                return 0;
            }
            // A thread that waits for another node counts as runnable, so only its time shows that it is blocked.
            long before = cpuNanos;
            cpuNanos = cpuNanosOf(all);
            if (stuckTicks > 1 && cpuNanos - before < TICK_NANOS / 8) {
                return doubling;
            }
            return stuckTicks > TICKS_A_WORKER * all.size() ? 1 : 0;
        }

        @SuppressWarnings("deprecation") // threadId() needs JDK 19.
        private long cpuNanosOf(List<Thread> all) {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            return all.stream()
                    .mapToLong(worker -> Math.max(0, threads.getThreadCpuTime(worker.getId())))
                    .sum();
        }

        /** Gives false if the system had no thread. */
        private boolean grow(int wanted) {
            synchronized (GrowingThreadPool.this) {
                for (int left = Math.min(wanted, tasks.size() - idle); left > 0 && workers.size() < allowed; left--) {
                    if (!addWorker()) {
                        return false;
                    }
                }
                return true;
            }
        }
    }
}
