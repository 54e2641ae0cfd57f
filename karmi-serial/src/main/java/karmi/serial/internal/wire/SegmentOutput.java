package karmi.serial.internal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import karmi.serial.ByteSink;
import karmi.serial.SerialSettings;
import org.jspecify.annotations.Nullable;

/**
 * Streams a message to a {@link ByteSink} as {@link SegmentFormat}s. Small values are staged in an array, where they are
 * cheapest to write; large primitive arrays go straight to the transport's buffer.
 */
public final class SegmentOutput extends WireOutput {
    private static final int DIRECT_BYTES = 1024;
    private static final int MIN_PACKED = 8 * 1024;

    /** Descriptions that the peer is not yet sure to get. They outlive a message that was never sent. */
    public final WireOutput descriptions = new WireOutput();

    private final SerialSettings settings;
    private final AdaptiveCompressor compressor;
    private int descriptionsEmitted;
    private @Nullable ByteSink sink;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private int chunkStart;
    private long size;
    private int holds;
    private boolean flushed;
    private boolean sinkFailed;

    public SegmentOutput(SerialSettings settings) {
        this.settings = settings;
        this.compressor = new AdaptiveCompressor(settings.compression());
    }

    @SuppressWarnings("ReferenceEquality") // Storing an unchanged reference would still pay the collector's barrier.
    public void begin(ByteSink to) {
        ByteBuffer first = to.open();
        if (sink != to) {
            sink = to;
        }
        if (chunk != first) {
            chunk = first;
        }
        chunkStart = first.position();
        position = 0;
        size = 0;
        descriptionsEmitted = 0;
        flushed = false;
        sinkFailed = false;
    }

    public ByteBuffer end() {
        checkSize();
        drain(SegmentFormat.LAST);
        if (descriptionsEmitted != 0) {
            descriptions.clear();
        }
        return chunk;
    }

    public @Nullable ByteBuffer abort() {
        if (sinkFailed) {
            return null;
        }
        if (!flushed) {
            chunk.position(chunkStart);
            return null;
        }
        emitDescriptions();
        descriptions.clear();
        emit(SegmentFormat.ABORT, SegmentFormat.ABORT, bytes, 0, 0);
        return chunk;
    }

    /** Past the limit, bytes are only counted, so that the refusal can give the true size. */
    public void checkSize() {
        if (size + position > settings.maxMessageBytes()) {
            throw CopyFailures.tooLarge(size + position, settings.peerName(), settings.maxMessageBytes());
        }
    }

    @Override
    public int hold() {
        holds++;
        return position;
    }

    @Override
    public void release() {
        if (--holds == 0 && bytes.length > 2 * BLOCK) {
            byte[] held = bytes;
            int length = position;
            clear();
            writeElements(PrimitiveKind.BYTE, held, length);
        }
    }

    @Override
    void makeRoom(int count) {
        if (holds > 0) {
            super.makeRoom(count);
            return;
        }
        if (position + count > BLOCK) {
            drain(SegmentFormat.DATA);
        }
        if (bytes.length - position < count) {
            bytes = Arrays.copyOf(bytes, Math.max(position + count, Math.min(BLOCK, 4 * bytes.length)));
        }
    }

    @Override
    public void writeElements(PrimitiveKind type, Object array, int length) {
        long total = (long) length * type.size;
        if (total < DIRECT_BYTES || holds > 0) {
            super.writeElements(type, array, length);
            return;
        }
        drain(SegmentFormat.DATA);
        if (size + total > settings.maxMessageBytes()) {
            size += total;
            return;
        }
        for (int from = 0; from < length; ) {
            int count = Math.min(length - from, BLOCK / type.size);
            if (count * type.size >= MIN_PACKED && compressor.wanted()) {
                int at = claim(count * type.size);
                type.putAll(array, from, count, ByteBuffer.wrap(bytes, at, count * type.size));
                drain(SegmentFormat.DATA);
            } else {
                count = Math.min(length - from, room() / type.size);
                putHeader(SegmentFormat.DATA, count * type.size);
                type.putAll(array, from, count, chunk.slice());
                chunk.position(chunk.position() + count * type.size);
                size += (long) count * type.size;
            }
            from += count;
        }
    }

    private void drain(int kind) {
        int length = position;
        position = 0;
        size += length;
        if (size > settings.maxMessageBytes()) {
            return;
        }
        if (descriptions.position > descriptionsEmitted) {
            emitDescriptions();
        }
        if (length >= MIN_PACKED && length <= SegmentFormat.MAX_UNPACKED && compressor.wanted()) {
            int packed = compressor.pack(bytes, length);
            if (packed < length) {
                emit(SegmentFormat.PACKED, SegmentFormat.PIECE, compressor.packed(), 0, packed);
                length = 0;
            }
        }
        if (length > 0 || kind == SegmentFormat.LAST) {
            emit(kind, SegmentFormat.DATA, bytes, 0, length);
        }
    }

    private void emitDescriptions() {
        int from = descriptionsEmitted;
        descriptionsEmitted = descriptions.position;
        emit(SegmentFormat.CLASSES, SegmentFormat.PIECE, descriptions.bytes, from, descriptionsEmitted - from);
    }

    private void emit(int kind, int kindIfCut, byte[] source, int offset, int length) {
        int done = 0;
        do {
            int count = Math.min(length - done, room());
            putHeader(done + count == length ? kind : kindIfCut, count);
            chunk.put(source, offset + done, count);
            done += count;
        } while (done < length);
    }

    /** The payload that fits the chunk, which is at least one element of any type. */
    private int room() {
        if (chunk.remaining() < SegmentFormat.MAX_HEADER + Long.BYTES) {
            flush();
        }
        return Math.min(chunk.remaining() - SegmentFormat.MAX_HEADER, SegmentFormat.MAX_LENGTH);
    }

    private void flush() {
        int length = chunk.position() - chunkStart;
        long start = System.nanoTime();
        sinkFailed = true;
        chunk = Objects.requireNonNull(sink).flush(chunk);
        if (chunk.remaining() < ByteSink.MIN_CHUNK) {
            throw new IllegalStateException("A sink must offer " + ByteSink.MIN_CHUNK + " bytes, but gave " + chunk);
        }
        sinkFailed = false;
        flushed = true;
        chunkStart = chunk.position();
        compressor.linkTook(length, System.nanoTime() - start);
    }

    private void putHeader(int kind, int length) {
        int rest = length << SegmentFormat.KIND_BITS | kind;
        for (; rest > 0x7f; rest >>>= 7) {
            chunk.put((byte) (rest | 0x80));
        }
        chunk.put((byte) rest);
    }
}
