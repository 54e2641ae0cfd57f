package karmi.reference.internal.cache;

import java.util.concurrent.TimeUnit;

/**
 * Ends a reader's lease by whichever clock gets there first. The monotonic one stops while a host is suspended, and the time of day
 * can be set back. Only the first read in each millisecond of the day looks at both, so the others cost one look.
 */
final class LeaseClocks {
    /** For the reads that follow in the same tick. */
    private static final long MARGIN_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private volatile long endMillis;
    private volatile long checkedMillis;

    void renew(long askedMillis, long leaseNanos) {
        endMillis = askedMillis + TimeUnit.NANOSECONDS.toMillis(leaseNanos);
    }

    /** Takes the lease's end by {@link PositiveClock}, and the time of day. */
    boolean isBefore(long endNanos, long nowMillis) {
        if (nowMillis == checkedMillis) {
            return true;
        }
        if (nowMillis >= endMillis || PositiveClock.now() + MARGIN_NANOS >= endNanos) {
            return false;
        }
        checkedMillis = nowMillis;
        return true;
    }
}
