package karmi.access.internal.stub;

import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.spi.MiddlewareThread;

/**
 * The threads that make the calls of {@link FutureMethods}. No call may have to wait for another, which might be waiting for it.
 * But each thread costs a connection, so one is added only when a backlog is moving too slowly.
 */
final class FutureCallThread extends MiddlewareThread {
    private static final long LOOK_NANOS = 500_000;
    private static final int ENOUGH_PROGRESS = 8;
    private static final int IDLE_SECONDS = 10;

    private static final LinkedTransferQueue<Runnable> CALLS = new LinkedTransferQueue<>();
    private static final AtomicInteger TAKEN = new AtomicInteger();

    /** Whether a new thread is watching the backlog, to see if it is needed. */
    private static final AtomicBoolean WATCHED = new AtomicBoolean();

    private FutureCallThread() {
        super("karmi-future", true);
    }

    static void execute(Runnable call) {
        if (!CALLS.tryTransfer(call)) {
            CALLS.add(call);
            watchBacklog();
        }
    }

    private static void watchBacklog() {
        if (!CALLS.isEmpty() && WATCHED.compareAndSet(false, true)) {
            try {
                new FutureCallThread().start();
            } catch (OutOfMemoryError e) {
                // The threads that there are take the calls in turn, and the next call tries again.
                WATCHED.set(false);
            }
        }
    }

    @Override
    public void run() {
        int before;
        do {
            before = TAKEN.get();
            LockSupport.parkNanos(LOOK_NANOS);
        } while (!CALLS.isEmpty() && TAKEN.get() - before >= ENOUGH_PROGRESS);
        Runnable call = CALLS.poll();
        WATCHED.set(false);
        watchBacklog();
        while (call != null) {
            TAKEN.incrementAndGet();
            call.run();
            try {
                Thread.interrupted();
                call = CALLS.poll(IDLE_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                call = null;
            }
        }
    }
}
