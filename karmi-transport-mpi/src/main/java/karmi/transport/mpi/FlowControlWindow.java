package karmi.transport.mpi;

/**
 * How many unread bytes one link may have. A rank takes in every packet at once, so that none holds up another link's,
 * and this is what bounds the memory for them. The window starts small, and grows for a link that carries bulk.
 */
final class FlowControlWindow {
    static final int FIRST = 16 << 10;
    private static final int LARGEST = 256 << 10;

    /** What the windows of this JVM may still grow by. Guarded by the multiplexer. */
    static final class Budget {
        private long left = Runtime.getRuntime().maxMemory() / 16;
    }

    private final Budget budget;
    private int size = FIRST;
    private int read;
    private boolean bulk;

    FlowControlWindow(Budget budget) {
        this.budget = budget;
    }

    void arrived(int count) {
        bulk |= count == MpiPacket.MOST_DATA;
    }

    /** Notes that bytes were read, and returns the credit to send now, which is usually 0. */
    int read(int count) {
        read += count;
        if (read < size / 4) {
            return 0;
        }
        int growth = bulk && size < LARGEST && budget.left >= size ? size : 0;
        int credit = read + growth;
        budget.left -= growth;
        size += growth;
        read = 0;
        bulk = false;
        return credit;
    }

    void close() {
        budget.left += size - FIRST;
        size = FIRST;
    }
}
