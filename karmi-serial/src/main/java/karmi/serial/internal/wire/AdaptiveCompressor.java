package karmi.serial.internal.wire;

import karmi.serial.SerialSettings.Compression;

/** Compresses blocks for one connection, and decides from measured times whether that pays. */
final class AdaptiveCompressor {
    /** A link under this many nanoseconds a byte outruns LZ4 in Java, so the library need not even be loaded. */
    private static final double FAST_LINK = 2;

    private static final long MIN_LINK_SAMPLE = 256 * 1024;
    private static final long LINK_MEMORY = 8 << 20;
    private static final long PACK_MEMORY = 256 * 1024;

    /** While compression loses, a block is tried after this many bytes, as the data and the compiled code change. */
    private static final long PROBE_INTERVAL = 1 << 20;

    private final Compression mode;
    private byte[] packed = new byte[0];

    // Sums in which old samples fade by halving.
    private long linkBytes;
    private long linkNanos;
    private long packBytes;
    private long packSaved;
    private long packNanos;

    private long bytesSinceProbe = PROBE_INTERVAL;

    AdaptiveCompressor(Compression mode) {
        this.mode = mode;
    }

    boolean wanted() {
        if (mode != Compression.AUTO) {
            return mode == Compression.ON;
        }
        if (linkBytes < MIN_LINK_SAMPLE || linkNanos < FAST_LINK * (double) linkBytes) {
            return false;
        }
        double linkNanosSaved = (double) packSaved * (double) linkNanos / (double) linkBytes;
        return linkNanosSaved > (double) packNanos || bytesSinceProbe >= PROBE_INTERVAL;
    }

    /** Compresses into {@link #packed} and gives the length there. */
    int pack(byte[] source, int length) {
        if (packed.length == 0) {
            packed = new byte[Integer.BYTES + Lz4.maxPackedLength(SegmentFormat.MAX_UNPACKED)];
            // The first run loads classes, which says nothing about speed.
            Lz4.pack(source, length, packed, 0);
        }
        long start = System.nanoTime();
        LittleEndian.put(packed, 0, length);
        int size = Integer.BYTES + Lz4.pack(source, length, packed, Integer.BYTES);
        packTook(length, size, System.nanoTime() - start);
        return size;
    }

    byte[] packed() {
        return packed;
    }

    void packTook(int length, int packedLength, long nanos) {
        if (packBytes > PACK_MEMORY || bytesSinceProbe >= PROBE_INTERVAL) {
            packBytes /= 2;
            packSaved /= 2;
            packNanos /= 2;
        }
        packBytes += length;
        packSaved += length - packedLength;
        packNanos += nanos;
        bytesSinceProbe = 0;
    }

    void linkTook(int length, long nanos) {
        if (linkBytes > LINK_MEMORY) {
            linkBytes /= 2;
            linkNanos /= 2;
        }
        linkBytes += length;
        linkNanos += nanos;
        bytesSinceProbe += length;
    }
}
