package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;

/** A stretch of a stream, addressed by offset. Its owner knows which stretch. */
final class StreamRingBuffer {
    /** Enough for most calls, and to keep a link moving while the heap is full. */
    private static final int SMALLEST = 512;

    private final byte[] smallest = new byte[SMALLEST];
    private byte[] bytes = smallest;

    int capacity() {
        return bytes.length;
    }

    static int capacityFor(int size) {
        return size <= SMALLEST ? SMALLEST : 2 * Integer.highestOneBit(size - 1);
    }

    /** Makes room for so many bytes from the start on, and keeps those it has. Returns false if the heap is full. */
    boolean reserve(long start, int size) {
        if (size <= bytes.length) {
            return true;
        }
        byte[] larger;
        try {
            larger = new byte[capacityFor(size)];
        } catch (OutOfMemoryError e) {
            return false;
        }
        // The old array wraps at most once, and the new one only where the old one does.
        int at = index(start);
        int first = bytes.length - at;
        System.arraycopy(bytes, at, larger, (int) start & (larger.length - 1), first);
        System.arraycopy(bytes, 0, larger, (int) (start + first) & (larger.length - 1), at);
        bytes = larger;
        return true;
    }

    /** Drops the contents, and the memory that was reserved. */
    void clear() {
        bytes = smallest;
    }

    void put(long offset, ByteBuffer from, int length) {
        int at = index(offset);
        int first = Math.min(length, bytes.length - at);
        from.get(bytes, at, first);
        if (first < length) {
            from.get(bytes, 0, length - first);
        }
    }

    void get(long offset, ByteBuffer into, int length) {
        int at = index(offset);
        int first = Math.min(length, bytes.length - at);
        into.put(bytes, at, first);
        if (first < length) {
            into.put(bytes, 0, length - first);
        }
    }

    private int index(long offset) {
        return (int) offset & (bytes.length - 1);
    }
}
