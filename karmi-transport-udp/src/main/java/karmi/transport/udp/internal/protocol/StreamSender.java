package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;
import karmi.transport.udp.internal.protocol.InFlightSegments.Segment;
import org.jspecify.annotations.Nullable;

/**
 * The outgoing stream: cuts it into segments, and keeps them until they have arrived. It takes only bytes for which the
 * peer has promised room, so all that it took can be delivered whether or not anyone reads there.
 */
final class StreamSender {
    /** With so many segments out, small writes wait and then travel together. Large buffers allow more. */
    private static final int FEW_SEGMENTS = 64;

    final CongestionControl congestion;
    final InFlightSegments flight;

    private final SharedLinkBudget budget;
    private final int segmentSize;
    private final StreamRingBuffer ring = new StreamRingBuffer();
    private int borrowed;

    // Offsets, in rising order.
    private long acknowledged;
    private long sent;
    private long written;

    /** How far the peer lets this end write. */
    private long limit = SharedLinkBudget.BASE;

    /** Up to where an acknowledgement was asked for. */
    private long asked;

    /** Whether the last write left bytes behind. */
    private boolean cramped;

    private boolean repeatOldest;

    StreamSender(SharedLinkBudget budget, int segmentSize) {
        this.budget = budget;
        this.segmentSize = segmentSize;
        this.congestion = new CongestionControl(segmentSize);
        this.flight = new InFlightSegments(congestion);
    }

    long written() {
        return written;
    }

    long acknowledged() {
        return acknowledged;
    }

    boolean hasSent(long offset) {
        return offset >= 0 && offset <= sent;
    }

    boolean hasRoom() {
        return written < limit && written - acknowledged < ring.capacity();
    }

    /** Whether it needs to hear from the peer: that bytes have arrived, or that the window has opened. */
    boolean isWaiting() {
        return acknowledged < written || (cramped && written >= limit);
    }

    int write(ByteBuffer from) {
        int held = (int) (written - acknowledged);
        int length = (int) Math.max(0, Math.min(from.remaining(), limit - written));
        if (held + length > ring.capacity()) {
            grow(held + length);
            length = Math.min(length, ring.capacity() - held);
        }
        ring.put(written, from, length);
        written += length;
        cramped = from.hasRemaining();
        return length;
    }

    private void grow(int size) {
        for (int capacity = StreamRingBuffer.capacityFor(size); capacity > ring.capacity(); capacity /= 2) {
            int more = Math.max(0, capacity - SharedLinkBudget.BASE) - borrowed;
            if (budget.borrow(more)) {
                if (ring.reserve(acknowledged, capacity)) {
                    borrowed += more;
                } else {
                    budget.giveBack(more);
                }
                return;
            }
        }
    }

    /** Returns whether the window has opened further. */
    boolean allow(long offset) {
        boolean further = offset > limit;
        limit = offset;
        return further;
    }

    /** See {@link InFlightSegments#acknowledge}. */
    boolean acknowledge(long received, @Nullable ByteBuffer ranges) {
        boolean news = flight.acknowledge(received, ranges);
        acknowledged = Math.max(acknowledged, received);
        asked = Math.max(asked, acknowledged);
        return news;
    }

    /** Silence proves no loss, since the peer may only be slow. So one segment goes again, and the answer tells. */
    boolean timeOut() {
        repeatOldest = flight.count() > 0;
        return repeatOldest;
    }

    /**
     * Puts the next segment that is due, and its offset, into a datagram.
     *
     * @return the datagram's flags, or -1 if nothing may be sent now
     */
    int next(ByteBuffer out, long stamp) {
        Segment again = repeatOldest ? flight.oldest() : flight.oldestLost();
        if (again != null && (repeatOldest || fits(again.length))) {
            repeatOldest = false;
            flight.repeat(again, stamp);
            copy(out, again.start, again.length);
            return DatagramFormat.ASK;
        }
        repeatOldest = false;
        int length = nextLength();
        if (again != null || length == 0) {
            return -1;
        }
        copy(out, sent, length);
        flight.add(sent, length, stamp);
        sent += length;
        boolean more = nextLength() > 0;
        boolean stuck = !more && (cramped || sent < written);
        int flags = more ? DatagramFormat.MORE : 0;
        if (stuck || sent - asked > Math.min(congestion.window(), limit - acknowledged) / 4) {
            asked = sent;
            flags |= DatagramFormat.ASK;
        }
        return flags;
    }

    /** Whether it is stuck behind segments that did not ask for an acknowledgement. If so, the caller must ask. */
    boolean mustAsk() {
        if (asked < sent && (cramped || sent < written)) {
            asked = sent;
            return true;
        }
        return false;
    }

    boolean wantsLargerWindow() {
        return written - acknowledged > (limit - acknowledged) / 4;
    }

    private int nextLength() {
        int length = (int) Math.min(written - sent, segmentSize);
        return fits(length) && flight.count() < FEW_SEGMENTS + ring.capacity() / 1024 ? length : 0;
    }

    private boolean fits(int length) {
        return flight.underWay() + length <= congestion.window();
    }

    private void copy(ByteBuffer out, long start, int length) {
        out.clear().putLong(DatagramFormat.OFFSET_AT, start).position(DatagramFormat.HEADER);
        ring.get(start, out, length);
    }

    boolean isLarge() {
        return borrowed > 0;
    }

    /** Frees the buffer, unless it holds bytes. */
    void shrink() {
        if (acknowledged == written) {
            congestion.forget();
            drop();
        }
    }

    /** Gives up what has not arrived, and returns what was borrowed. */
    void drop() {
        acknowledged = written;
        sent = written;
        asked = written;
        cramped &= written >= limit;
        flight.clear();
        ring.clear();
        budget.giveBack(borrowed);
        borrowed = 0;
    }
}
