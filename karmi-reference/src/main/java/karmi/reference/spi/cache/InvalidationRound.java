package karmi.reference.spi.cache;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The invalidation before one write. It is over when each reader has confirmed it, or has a lease that has run out. */
public final class InvalidationRound {
    private final long objectNumber;
    private final LongSupplier clock;

    /** The end of each lease that is not yet given up. Guarded by this. */
    private final Map<Integer, Long> open;

    /** The times are the clock's, in nanoseconds. */
    public InvalidationRound(long objectNumber, Map<Integer, Long> leaseEnds, LongSupplier clock) {
        this.objectNumber = objectNumber;
        this.open = new HashMap<>(leaseEnds);
        this.clock = clock;
    }

    public long objectNumber() {
        return objectNumber;
    }

    public synchronized void confirm(int reader) {
        if (open.remove(reader) != null) {
            notifyAll();
        }
    }

    /** The readers that may still use their copies. */
    public synchronized List<Integer> pending() {
        nanosLeft();
        return List.copyOf(open.keySet());
    }

    public synchronized boolean isPending(int reader) {
        Long end = open.get(reader);
        return end != null && end > clock.getAsLong();
    }

    /** Until the last lease ends; 0 if the round is over. */
    private long nanosLeft() {
        long now = clock.getAsLong();
        long left = 0;
        for (Iterator<Long> ends = open.values().iterator(); ends.hasNext(); ) {
            long end = ends.next();
            if (end <= now) {
                ends.remove();
            }
            left = Math.max(left, end - now);
        }
        return left;
    }

    /** Returns whether the round is over. An interrupt stays pending. */
    public synchronized boolean await(long mostNanos) {
        long start = clock.getAsLong();
        boolean interrupted = false;
        long left;
        while ((left = Math.min(nanosLeft(), mostNanos - (clock.getAsLong() - start))) > 0) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return open.isEmpty();
    }
}
