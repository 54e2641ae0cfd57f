package karmi.reference.internal.cache;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import karmi.reference.spi.cache.InvalidationRound;

/** Who may be reading a copy of one object, as its home knows it. The caller locks. */
final class ReaderLeases {
    /** The home waits longer than a reader reads, by this part, since their clocks may run at different rates. */
    private static final int DRIFT = 64;

    private final Map<Integer, Long> ends = new HashMap<>();

    /** The reader counts its lease from before it asked, so its end comes first. */
    void grant(int reader, long now, long leaseNanos) {
        if (ends.put(reader, now + leaseNanos + leaseNanos / DRIFT) == null && Integer.bitCount(ends.size()) == 1) {
            // Readers can come and go while the object is never written.
            ends.values().removeIf(end -> end <= now);
        }
    }

    /** The leases count until {@link #clear}, in case the round is abandoned. */
    InvalidationRound revoke(long objectNumber, LongSupplier clock) {
        return new InvalidationRound(objectNumber, ends, clock);
    }

    void clear() {
        ends.clear();
    }
}
