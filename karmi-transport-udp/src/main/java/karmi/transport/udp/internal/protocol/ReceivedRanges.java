package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;

/** The stretches of a stream that have arrived beyond a gap: sorted, and none touching another. */
final class ReceivedRanges {
    /** A range's size in a datagram: its start and end, counted from the first gap. */
    static final int BYTES = 8;

    /** All of them fit in the smallest datagram. */
    private static final int MOST = 32;

    private final long[] starts = new long[MOST];
    private final long[] ends = new long[MOST];
    private int count;

    boolean isEmpty() {
        return count == 0;
    }

    /** Notes a stretch, unless that would make too many ranges. It then counts as lost. */
    void add(long start, long end) {
        int first = 0;
        while (first < count && ends[first] < start) {
            first++;
        }
        int after = first;
        for (; after < count && starts[after] <= end; after++) {
            start = Math.min(start, starts[after]);
            end = Math.max(end, ends[after]);
        }
        if (after > first || count < MOST) {
            shift(after, first + 1);
            starts[first] = start;
            ends[first] = end;
        }
    }

    /** Removes the ranges that a stream complete up to here has reached, and returns how far it is then complete. */
    long join(long complete) {
        int reached = 0;
        for (; reached < count && starts[reached] <= complete; reached++) {
            complete = Math.max(complete, ends[reached]);
        }
        shift(reached, 0);
        return complete;
    }

    private void shift(int from, int to) {
        System.arraycopy(starts, from, starts, to, count - from);
        System.arraycopy(ends, from, ends, to, count - from);
        count += to - from;
    }

    void list(ByteBuffer out, long base) {
        for (int i = 0; i < count; i++) {
            out.putInt((int) (starts[i] - base)).putInt((int) (ends[i] - base));
        }
    }
}
