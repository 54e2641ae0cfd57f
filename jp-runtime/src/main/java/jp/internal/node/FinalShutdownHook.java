package jp.internal.node;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;

/**
 * Keeps a JVM that is shutting down alive, and serving calls, until the shutdown hooks of all nodes are done.
 *
 * <p>Java has no way to run after the other hooks, or to list them. But once it has joined them, the exiting thread
 * goes on to delete the files marked with {@code deleteOnExit}, and for that it locks a class that anyone can lock. This
 * hook leaves a thread holding that lock. When the exiting thread blocks on it, this node's hooks are done.
 */
final class FinalShutdownHook extends JobThread {
    private static final String NEXT_STEP = "java.io.DeleteOnExitHook";
    private static final int LONGEST_PAUSE_MILLIS = 32;

    private final ControlSender control;
    private final CountDownLatch released = new CountDownLatch(1);
    private final Semaphore holding = new Semaphore(0);
    private volatile Thread exiting = this;

    FinalShutdownHook(ControlSender control) {
        super("jp-shutdown");
        this.control = control;
    }

    /** Lets the JVM end. */
    void release() {
        released.countDown();
    }

    /** The thread that starts the hooks is the exiting one. */
    @Override
    public synchronized void start() {
        exiting = Thread.currentThread();
        super.start();
    }

    @Override
    public void run() {
        // The JVM handles a signal on a thread that it names after the signal.
        boolean signalled = exiting.getName().matches("SIG[A-Z]+ handler");
        control.send(ControlMessage.of(Kind.EXITING, signalled ? 1 : 0));
        Class<?> lock;
        try {
            lock = Class.forName(NEXT_STEP);
        } catch (ClassNotFoundException e) {
            // On such a JDK a node can end before another node's hooks have.
            control.send(ControlMessage.of(Kind.HOOKS_DONE));
            while (!awaitRelease(LONGEST_PAUSE_MILLIS)) {
                Thread.onSpinWait();
            }
            return;
        }
        new JobThread("jp-shutdown-hold") {
            @Override
            public void run() {
                synchronized (lock) {
                    holding.release();
                    holdUntilReleased(lock);
                }
            }
        }.start();
        holding.acquireUninterruptibly();
    }

    private void holdUntilReleased(Class<?> lock) {
        boolean reported = false;
        for (int pause = 1; !awaitRelease(pause); pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            if (!reported && isBlockedOnLock(exiting)) {
                reported = true;
                control.send(ControlMessage.of(Kind.HOOKS_DONE));
            }
            if (pause == LONGEST_PAUSE_MILLIS) {
                letOthersThrough(lock);
            }
        }
    }

    /** A hook that calls {@code deleteOnExit} needs the lock too. */
    @SuppressWarnings("WaitNotInLoop") // The wait only lends the lock; the caller's loop looks again.
    private void letOthersThrough(Class<?> lock) {
        for (Thread thread : JobThread.all()) {
            if (thread != exiting && isBlockedOnLock(thread)) {
                // A thread cannot be joined while its monitor is held, so the exiting thread stays behind this hook.
                synchronized (thread) {
                    try {
                        lock.wait(1);
                    } catch (InterruptedException e) {
                        // The lock was lent for less time, which the next round makes up for.
                    }
                }
            }
        }
    }

    private static boolean isBlockedOnLock(Thread thread) {
        if (thread.getState() != State.BLOCKED) {
            return false;
        }
        StackTraceElement[] frames = thread.getStackTrace();
        return frames.length > 0 && frames[0].getClassName().equals(NEXT_STEP);
    }

    private boolean awaitRelease(int millis) {
        try {
            return released.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return false;
        }
    }
}
