package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The segments that were sent and lie beyond the peer's first gap. A segment counts as lost once the peer has seen a
 * later datagram and a little more time has passed. Its bounds never change.
 */
final class InFlightSegments {
    static final class Segment {
        long start;
        int length;

        private long stamp;
        private boolean repeated;
        private boolean arrived;
        private boolean lost;
        private @Nullable Segment next;
    }

    private final CongestionControl congestion;

    // In the order of the stream.
    private @Nullable Segment first;
    private @Nullable Segment last;

    private @Nullable Segment spare;
    private int count;
    private int lostCount;
    private int underWay;
    private long latestStamp;

    /** The latest stamp that the peer has seen, by a report that listed all it had, and how long that took. */
    private long seen;

    private long seenAfter;
    private long lossTime = ReliableStream.NEVER;

    InFlightSegments(CongestionControl congestion) {
        this.congestion = congestion;
    }

    int count() {
        return count;
    }

    /** The bytes that have neither arrived nor been given up. */
    int underWay() {
        return underWay;
    }

    /** When {@link #findLosses} will find one, if no news comes. */
    long lossTime() {
        return lossTime;
    }

    void add(long start, int length, long stamp) {
        Segment segment = spare != null ? spare : new Segment();
        spare = segment.next;
        segment.next = null;
        segment.start = start;
        segment.length = length;
        segment.stamp = stamp;
        segment.repeated = false;
        segment.arrived = false;
        segment.lost = false;
        if (last == null) {
            first = segment;
        } else {
            last.next = segment;
        }
        last = segment;
        count++;
        underWay += length;
        latestStamp = stamp;
    }

    @Nullable
    Segment oldest() {
        return first;
    }

    @Nullable
    Segment oldestLost() {
        Segment segment = lostCount == 0 ? null : first;
        while (segment != null && !segment.lost) {
            segment = segment.next;
        }
        return segment;
    }

    void repeat(Segment segment, long stamp) {
        if (segment.lost) {
            segment.lost = false;
            lostCount--;
            underWay += segment.length;
        }
        segment.repeated = true;
        segment.stamp = stamp;
        latestStamp = stamp;
    }

    /** The peer has all bytes up to an offset, and the ranges that remain in the buffer. Returns whether that is news. */
    boolean acknowledge(long received, @Nullable ByteBuffer ranges) {
        int before = underWay;
        boolean news = false;
        for (Segment done = first; done != null && done.start + done.length <= received; done = first) {
            arrive(done, before);
            news = true;
            first = done.next;
            done.next = spare;
            spare = done;
            count--;
        }
        if (first == null) {
            last = null;
            lossTime = ReliableStream.NEVER;
        }
        Segment segment = first;
        while (ranges != null && ranges.remaining() >= ReceivedRanges.BYTES) {
            long start = received + ranges.getInt();
            long end = received + ranges.getInt();
            for (; segment != null && segment.start + segment.length <= end; segment = segment.next) {
                if (segment.start >= start && !segment.arrived) {
                    arrive(segment, before);
                    news = true;
                }
            }
        }
        return news;
    }

    private void arrive(Segment segment, int underWayBefore) {
        if (segment.lost) {
            segment.lost = false;
            lostCount--;
        } else if (!segment.arrived) {
            underWay -= segment.length;
            congestion.delivered(segment.stamp, segment.length, underWayBefore);
        }
        segment.arrived = true;
    }

    /** The peer has listed all that it had when it had seen this stamp. */
    void reported(long echo, long now) {
        if (echo > seen) {
            seen = echo;
            seenAfter = Math.max(0, now - echo);
            findLosses(now);
        }
    }

    void findLosses(long now) {
        lossTime = ReliableStream.NEVER;
        for (Segment segment = first; segment != null; segment = segment.next) {
            if (segment.stamp >= seen) {
                if (!segment.repeated) {
                    // All that follow were sent later still.
                    return;
                }
            } else if (!segment.arrived && !segment.lost) {
                long overdue = segment.stamp + seenAfter + congestion.reordering();
                if (now < overdue) {
                    lossTime = Math.min(lossTime, overdue);
                } else {
                    segment.lost = true;
                    lostCount++;
                    underWay -= segment.length;
                    congestion.lost(segment.stamp, latestStamp);
                }
            }
        }
    }

    void clear() {
        first = null;
        last = null;
        spare = null;
        count = 0;
        lostCount = 0;
        underWay = 0;
        lossTime = ReliableStream.NEVER;
    }
}
