package karmi.reference.internal.cache;

import java.util.function.LongSupplier;

/** Nanoseconds that are positive, so that 0 can stand for no time. */
public final class PositiveClock implements LongSupplier {
    static final PositiveClock INSTANCE = new PositiveClock();

    private static final long ORIGIN = System.nanoTime() - 1;

    private PositiveClock() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }

    @Override
    public long getAsLong() {
        return now();
    }
}
