package karmi.transport.mpi;

import java.nio.ByteBuffer;

/** The bytes that have arrived on a link and are not yet read: a ring that is as large as it has had to be. */
final class UnreadBytes {
    private static final int SMALLEST = 256;

    private byte[] ring = new byte[0];
    private int start;
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** Adds all the bytes, or none if it throws. */
    void add(ByteBuffer from, int at, int count) {
        if (size + count > ring.length) {
            grow(size + count);
        }
        int end = (start + size) & (ring.length - 1);
        int first = Math.min(count, ring.length - end);
        from.get(at, ring, end, first).get(at + first, ring, 0, count - first);
        size += count;
    }

    private void grow(int needed) {
        byte[] larger = new byte[Math.max(SMALLEST, Integer.highestOneBit(needed - 1) << 1)];
        int first = Math.min(size, ring.length - start);
        System.arraycopy(ring, start, larger, 0, first);
        System.arraycopy(ring, 0, larger, first, size - first);
        ring = larger;
        start = 0;
    }

    void moveTo(ByteBuffer into) {
        int count = Math.min(size, into.remaining());
        int first = Math.min(count, ring.length - start);
        into.put(ring, start, first).put(ring, 0, count - first);
        size -= count;
        start = size == 0 ? 0 : (start + count) & (ring.length - 1);
    }
}
