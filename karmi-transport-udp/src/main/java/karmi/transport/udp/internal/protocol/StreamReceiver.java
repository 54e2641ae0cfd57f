package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The incoming stream: puts segments in order, drops duplicates, and grants the window. */
final class StreamReceiver {
    private static final int GROWTH = 4;

    private final SharedLinkBudget budget;
    private final int largestWindow;
    private final StreamRingBuffer ring = new StreamRingBuffer();
    private final ReceivedRanges ranges = new ReceivedRanges();

    // Offsets, in rising order.
    private long read;
    private long received;

    /** The furthest that the peer was ever allowed to send. It holds even after the window has shrunk. */
    private long promised = SharedLinkBudget.BASE;

    /** How far the peer was last allowed to send. */
    private long announced = SharedLinkBudget.BASE;

    private int window = SharedLinkBudget.BASE;
    private boolean wanted;

    /** A wish for more counts only from beyond here, since an earlier one knew nothing of the last growth. */
    private long grownAt;

    StreamReceiver(SharedLinkBudget budget, int largestWindow) {
        this.budget = budget;
        this.largestWindow = largestWindow;
    }

    long received() {
        return received;
    }

    boolean hasBytes() {
        return read < received;
    }

    boolean hasGaps() {
        return !ranges.isEmpty();
    }

    /**
     * Takes a whole segment or none of it. What is next in the stream goes straight to a reader that is waiting.
     *
     * @return whether all is in order; if not, the peer should hear at once what has arrived
     */
    boolean accept(long offset, ByteBuffer segment, @Nullable ByteBuffer reader) {
        int length = segment.remaining();
        if (offset < received || offset > promised - length) {
            return false;
        }
        long end = offset + length;
        boolean inOrder = offset == received && ranges.isEmpty();
        int direct = inOrder && reader != null && !hasBytes() ? Math.min(length, reader.remaining()) : 0;
        if (!ring.reserve(read, (int) (end - read) - direct)) {
            return false;
        }
        if (reader != null && direct > 0) {
            reader.put(segment.limit(segment.position() + direct));
            segment.limit(segment.position() + length - direct);
            read += direct;
            received = read;
        }
        if (direct < length) {
            ring.put(offset + direct, segment, length - direct);
        }
        if (inOrder) {
            received = end;
        } else if (offset == received) {
            received = ranges.join(end);
        } else {
            ranges.add(offset, end);
        }
        return inOrder;
    }

    /** The peer, whose stream has got so far, could use a larger window. */
    void wish(long offset) {
        wanted |= offset > grownAt;
    }

    /** Only a reader that keeps up earns a larger window. */
    void read(ByteBuffer into) {
        int length = (int) Math.min(received - read, into.remaining());
        if (length > 0) {
            ring.get(read, into, length);
            read += length;
        }
        if (wanted && !hasBytes()) {
            wanted = false;
            int larger = Math.min(GROWTH * window, largestWindow);
            if (larger > window && budget.borrow(larger - window)) {
                window = larger;
                grownAt = announced;
            }
        }
    }

    /** Whether the window has moved so far that the peer should hear of it now. */
    boolean hasNews() {
        return read + window - announced >= window / 2;
    }

    /** How many bytes beyond those received the peer may send. The caller must tell it so. */
    int announce() {
        announced = Math.max(received, read + window);
        promised = Math.max(promised, announced);
        return (int) (announced - received);
    }

    void listRanges(ByteBuffer out) {
        ranges.list(out, received);
    }

    boolean isLarge() {
        return window > SharedLinkBudget.BASE || ring.capacity() > SharedLinkBudget.BASE;
    }

    /** Goes back to the first window, unless bytes are waiting. Returns whether it did. */
    boolean shrink() {
        if (!isLarge() || hasBytes() || hasGaps()) {
            return false;
        }
        ring.clear();
        release();
        return true;
    }

    /** Returns what was borrowed. The bytes that have arrived can still be read. */
    void release() {
        budget.giveBack(window - SharedLinkBudget.BASE);
        window = SharedLinkBudget.BASE;
        wanted = false;
        grownAt = 0;
    }
}
