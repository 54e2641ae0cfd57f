package karmi.transport.udp.internal.protocol;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** What the links of a JVM share, so that its costs do not grow with their number: buffer memory, and probes. */
public final class SharedLinkBudget {
    /** How many bytes each direction of a link may buffer without borrowing. */
    static final int BASE = 4 << 10;

    /** Probes leave only at multiples of this time, so that one wake-up serves many links. */
    public static final long PROBE_STEP_NANOS = 250_000_000;

    private static final int LINKS_PER_STEP = 8;
    private static final int FEWEST_STEPS = 2;

    /** Sixteen seconds, which keeps a firewall from forgetting the link. */
    private static final int MOST_STEPS = 64;

    private final AtomicLong free;
    private final AtomicInteger links = new AtomicInteger();

    public SharedLinkBudget(long bytes) {
        free = new AtomicLong(bytes);
    }

    /** Lends at most half of what is left, so that the first busy links leave something for later ones. */
    boolean borrow(int bytes) {
        for (long left = free.get(); bytes <= left / 2; left = free.get()) {
            if (free.compareAndSet(left, left - bytes)) {
                return true;
            }
        }
        return false;
    }

    void giveBack(int bytes) {
        free.addAndGet(bytes);
    }

    public long free() {
        return free.get();
    }

    void join() {
        links.incrementAndGet();
    }

    void leave() {
        links.decrementAndGet();
    }

    /** When a link that has been quiet since then is to be probed. Its number spreads the links over the steps. */
    long probeTime(long link, long quietSince) {
        int steps =
                Math.min(MOST_STEPS, Math.max(FEWEST_STEPS, 2 * Integer.highestOneBit(links.get() / LINKS_PER_STEP)));
        long earliest = quietSince / PROBE_STEP_NANOS + 2;
        return (earliest + ((link - earliest) & (steps - 1))) * PROBE_STEP_NANOS;
    }
}
