package karmi.reference.internal;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import karmi.transport.spi.MiddlewareThread;

/** Interrupts a call that runs on a thread which is waiting under a deadline, and so cannot look at the time itself. */
public final class DeadlineInterrupter {
    private static final ScheduledThreadPoolExecutor CLOCK =
            new ScheduledThreadPoolExecutor(1, work -> new MiddlewareThread("karmi-deadline", true) {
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

    /** Runs the code that interrupts once the deadline has passed. Cancel it when the call has ended. */
    public static Future<?> at(CallDeadline deadline, Runnable interrupt) {
        return CLOCK.schedule(interrupt, deadline.nanoTime() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
