package jp.internal.values;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import karmi.serial.ByteSink;
import karmi.serial.ByteSource;

/** Keeps what an encoder writes in memory, as the chunks in which a decoder must get it. */
public final class ByteChunks implements ByteSink {
    private static final int CHUNK_BYTES = 2048;

    private final List<byte[]> chunks = new ArrayList<>();

    @Override
    public ByteBuffer open() {
        return ByteBuffer.allocate(CHUNK_BYTES);
    }

    @Override
    public ByteBuffer flush(ByteBuffer full) {
        byte[] chunk = new byte[full.position()];
        full.get(0, chunk);
        chunks.add(chunk);
        return full.clear();
    }

    public byte[][] toArray() {
        return chunks.toArray(new byte[0][]);
    }

    public static ByteSource sourceOf(byte[][] chunks) {
        Iterator<byte[]> left = Arrays.asList(chunks).iterator();
        return new ByteSource() {
            @Override
            public ByteBuffer open() {
                return next();
            }

            @Override
            public ByteBuffer next() {
                return ByteBuffer.wrap(left.next());
            }
        };
    }
}
