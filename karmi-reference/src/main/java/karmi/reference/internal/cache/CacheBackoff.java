package karmi.reference.internal.cache;

/**
 * Decides whether a reader asks for a copy. One that was lost before it had paid for its transfer and its invalidation makes the
 * next reads go to the home, four times as many each time. The counts are not exact when threads race, which costs only speed.
 */
public final class CacheBackoff {
    /** The reads that pay for a small copy. */
    public static final int LEAST_READS = 64;

    /** An invalidation wakes threads, which takes as long as this many calls by shared memory. */
    static final int LEAST_NEAR_READS = 512;

    private static final int BYTES_PER_READ = 4096;
    private static final int GROWTH = 4;

    /** So many times the price of a copy go to the home between two tries, at most. */
    private static final int PATIENCE = 64;

    private int price = LEAST_READS;
    private int unpaid;
    private int penalty;
    private int skips;

    void read() {
        if (unpaid > 0) {
            unpaid--;
        }
    }

    /** For a read that has no copy. */
    boolean mayAsk() {
        if (skips <= 0) {
            return true;
        }
        skip();
        return false;
    }

    void skip() {
        skips = Math.max(0, skips - 1);
    }

    void got(long bytes, boolean near) {
        price = (int) Math.min(
                (near ? LEAST_NEAR_READS : LEAST_READS) + bytes / BYTES_PER_READ,
                Integer.MAX_VALUE / (PATIENCE * GROWTH));
        unpaid = price;
    }

    void lost() {
        if (unpaid > 0) {
            wasted();
        } else {
            penalty /= GROWTH;
        }
    }

    /** A question brought nothing that could be used. */
    void wasted() {
        penalty = Math.min(Math.max(1, penalty * GROWTH), price * PATIENCE);
        skips = penalty;
    }

    /** The home will give no copy for now. */
    void refused() {
        penalty = price * PATIENCE;
        skips = penalty;
    }

    void reconsider() {
        penalty = 0;
        skips = 0;
    }
}
