package karmi.reference.internal.aggregation;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.spi.MiddlewareThread;

/** A coarse clock that costs one load to read. Its thread sleeps for good while no chunk is being filled. */
final class CoarseClock extends MiddlewareThread {
    static final int TICK_MILLIS = 2;

    private static final int TICKS_UNTIL_IDLE = 50;
    private static final CoarseClock INSTANCE = new CoarseClock();

    private static volatile int ticks;

    /** The tick at which it was last asked to run. */
    private static volatile int asked;

    private static volatile boolean idle = true;

    static {
        INSTANCE.start();
    }

    private CoarseClock() {
        super("karmi-clock", true);
    }

    static int now() {
        return ticks;
    }

    /** As {@link #now}, and makes sure that more ticks follow. */
    static int begin() {
        int now = ticks;
        if (asked != now) {
            asked = now;
        }
        if (idle) {
            idle = false;
            LockSupport.unpark(INSTANCE);
        }
        return now;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
    public void run() {
        while (true) {
            Thread.interrupted();
            if (idle && ticks - asked > TICKS_UNTIL_IDLE) {
                LockSupport.park();
            } else {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
                ticks++;
                idle |= ticks - asked > TICKS_UNTIL_IDLE;
            }
        }
    }
}
