package karmi.reference.internal;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import karmi.reference.internal.call.ServerConnection;
import karmi.transport.spi.MiddlewareThread;

/** Interrupts a call that runs on a thread which is waiting under a deadline, and so cannot look at the time itself. */
public final class DeadlineInterrupter {
    private static final ScheduledThreadPoolExecutor CLOCK =
            new ScheduledThreadPoolExecutor(1, work -> new MiddlewareThread("karmi-alarm", true) {
                @Override
                public void run() {
                    work.run();
                }
            });

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
        CLOCK.setKeepAliveTime(10, TimeUnit.SECONDS);
        CLOCK.allowCoreThreadTimeOut(true);
    }

    private DeadlineInterrupter() {}

    /** For the connection's next call. Cancel it when that has ended. */
    public static Future<?> set(CallDeadline deadline, ServerConnection connection) {
        long sequence = connection.requests + 1;
        return CLOCK.schedule(
                () -> connection.interrupt(sequence), deadline.nanoTime() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
