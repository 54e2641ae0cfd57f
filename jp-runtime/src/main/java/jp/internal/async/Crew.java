package jp.internal.async;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.internal.OwnThread;

/**
 * A pool of few threads that never lets a task starve. Tasks may wait for each other, as at a barrier, so it grows while its
 * workers are blocked and tasks wait. While they compute it grows slowly, in case they spin.
 */
final class Crew {
    /** Short, because a worker that is no daemon delays the job's end by this much. */
    private static final long IDLE_MILLIS = 40;

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** For each worker that computes, so many ticks without progress pass before another is added. */
    private static final int TICKS_A_WORKER = 3;

    private static final int MOST_AT_ONCE = 64;

    private final String name;
    private final boolean daemon;
    private final int size;

    // Guarded by this.
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private final Set<Thread> workers = new HashSet<>();
    private int idle;
    private int started;
    private int heldBack;
    private boolean watched;

    /** Only whether it changes matters. */
    private int progress;

    Crew(String name, boolean daemon, int size) {
        this.name = name;
        this.daemon = daemon;
        this.size = size;
    }

    synchronized void submit(Runnable task) {
        tasks.add(task);
        if (tasks.size() <= idle) {
            notify();
        } else if (workers.size() < size) {
            hire();
        } else if (!watched) {
            new Watcher().start();
            watched = true;
        }
    }

    synchronized boolean hasWaitingTasks() {
        return tasks.size() > idle;
    }

    /** Runs a wait that more workers would only join, so the crew does not grow meanwhile. */
    void holdBack(Runnable wait) {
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
    void noteProgress() {
        progress++;
    }

    private void hire() {
        Thread worker = new Thread(null, this::work, name + "-" + ++started, 0, false);
        worker.setDaemon(daemon);
        worker.setContextClassLoader(ClassLoader.getSystemClassLoader());
        worker.start();
        workers.add(worker);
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
            hire();
        }
    }

    /** Runs while tasks wait, and a little longer. */
    private final class Watcher extends OwnThread {
        private static final int LINGER_TICKS = 50;

        private int seenProgress;
        private int stuckTicks;
        private long cpuNanos;

        Watcher() {
            super(name + "-watcher", true);
        }

        @Override
        public void run() {
            for (int calmTicks = 0; ; ) {
                Thread.interrupted();
                LockSupport.parkNanos(TICK_NANOS);
                try {
                    synchronized (Crew.this) {
                        calmTicks = hasWaitingTasks() ? 0 : calmTicks + 1;
                        if (calmTicks > LINGER_TICKS) {
                            watched = false;
                            return;
                        }
                    }
                    grow(calmTicks == 0 ? workersNeeded() : 0);
                } catch (OutOfMemoryError ignored) {
                    // No thread could be started. A later tick tries again.
                }
            }
        }

        private int workersNeeded() {
            List<Thread> all;
            synchronized (Crew.this) {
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

        private void grow(int wanted) {
            synchronized (Crew.this) {
                for (int left = Math.min(wanted, tasks.size() - idle); left > 0 && heldBack == 0; left--) {
                    hire();
                }
            }
        }
    }
}
