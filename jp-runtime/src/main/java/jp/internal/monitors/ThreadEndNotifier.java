package jp.internal.monitors;

import java.util.concurrent.TimeUnit;
import karmi.transport.spi.MiddlewareThread;

/**
 * A Java thread notifies its own monitor when it ends, and {@code join} waits on that monitor, and so releases it. This
 * does the same for a remote thread, whose monitor is another object's. That takes a second thread, so it is done only once
 * a holder of the monitor has shown interest.
 */
public final class ThreadEndNotifier {
    private final Thread thread;
    private final Object monitor;

    // Guarded by this.
    private boolean wanted;
    private boolean watched;

    public ThreadEndNotifier(Thread thread, Object monitor) {
        this.thread = thread;
        this.monitor = monitor;
    }

    public void start() {
        thread.start();
        watchIfWanted();
    }

    /** Whether the thread is alive. */
    public boolean isAhead() {
        watchIfWanted();
        return thread.isAlive();
    }

    /** As {@link Thread#join(long)}. */
    public void await(long millis) throws InterruptedException {
        if (millis < 0 || !Thread.holdsLock(monitor)) {
            thread.join(millis);
            return;
        }
        long patience = millis == 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(millis);
        long start = System.nanoTime();
        for (long left = patience; left > 0 && isAhead(); left = patience - (System.nanoTime() - start)) {
            TimeUnit.NANOSECONDS.timedWait(monitor, left);
        }
    }

    private synchronized void watchIfWanted() {
        wanted |= Thread.holdsLock(monitor);
        if (wanted && !watched && thread.getState() != Thread.State.NEW) {
            new MiddlewareThread("jp-end of " + thread.getName(), true) {
                @Override
                public void run() {
                    announce();
                }
            }.start();
            watched = true;
        }
    }

    @SuppressWarnings("ThreadJoinLoop") // The loop is there.
    private void announce() {
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
        synchronized (monitor) {
            monitor.notifyAll();
        }
    }
}
