package jp.internal.checkpoint.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Streams one part to its file, and sums it on the way. */
public final class PartOutput implements Closeable {
    private final FileChannel file;
    private final ByteBuffer buffer;
    private final CRC32C checksum = new CRC32C();
    private volatile long flushed;
    private boolean failed;

    /** @param buffer from {@link #newBuffer} */
    public PartOutput(Path path, ByteBuffer buffer) throws IOException {
        this.buffer = buffer.clear();
        file = CheckpointFolder.createPrivateFile(path);
    }

    /** Its memory is freed only by a garbage collection, so it should serve many parts. It fits a processor's cache. */
    public static ByteBuffer newBuffer() {
        return ByteBuffer.allocateDirect(1 << 19).order(ByteOrder.LITTLE_ENDIAN);
    }

    public long position() {
        return flushed + buffer.position();
    }

    /** The bytes that have gone to the file. Any thread may ask. */
    public long flushed() {
        return flushed;
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    private void flush() throws IOException {
        checksum.update(buffer.flip());
        failed = true;
        for (buffer.rewind(); buffer.hasRemaining(); ) {
            flushed += file.write(buffer);
        }
        failed = false;
        buffer.clear();
    }

    /** Whether the file has refused some bytes, as on a full disk. */
    public boolean hasFailed() {
        return failed;
    }

    public void writeByte(int value) throws IOException {
        room(1).put((byte) value);
    }

    /** Takes the value as unsigned. */
    public void writeVarint(long value) throws IOException {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            writeByte((int) rest | 0x80);
        }
        writeByte((int) rest);
    }

    public void writeInt(int value) throws IOException {
        room(Integer.BYTES).putInt(value);
    }

    public void writeLong(long value) throws IOException {
        room(Long.BYTES).putLong(value);
    }

    /** Keeps any string as it is, also one that is not valid Unicode. */
    public void writeText(String text) throws IOException {
        boolean wide = false;
        for (int i = 0; i < text.length() && !wide; i++) {
            wide = text.charAt(i) > 0xFF;
        }
        writeVarint((long) text.length() << 1 | (wide ? 1 : 0));
        for (int i = 0; i < text.length(); i++) {
            if (wide) {
                room(Character.BYTES).putChar(text.charAt(i));
            } else {
                writeByte(text.charAt(i));
            }
        }
    }

    /** Writes elements of an array of primitives. */
    public void writeElements(Object array, int from, int count) throws IOException {
        int width = PartInput.widthOf(array.getClass());
        for (int at = from, end = from + count; at < end; ) {
            int run = Math.min(end - at, room(width).remaining() / width);
            int start = buffer.position();
            if (array instanceof double[] values) {
                buffer.asDoubleBuffer().put(values, at, run);
            } else if (array instanceof long[] values) {
                buffer.asLongBuffer().put(values, at, run);
            } else if (array instanceof float[] values) {
                buffer.asFloatBuffer().put(values, at, run);
            } else if (array instanceof int[] values) {
                buffer.asIntBuffer().put(values, at, run);
            } else if (array instanceof char[] values) {
                buffer.asCharBuffer().put(values, at, run);
            } else if (array instanceof short[] values) {
                buffer.asShortBuffer().put(values, at, run);
            } else if (array instanceof byte[] values) {
                buffer.put(values, at, run);
            } else {
                for (int i = 0; i < run; i++) {
                    buffer.put((byte) (((boolean[]) array)[at + i] ? 1 : 0));
                }
            }
            buffer.position(start + run * width);
            at += run;
        }
    }

    /** Ends the part with its index, and forces it to disk. */
    public CheckpointManifest.Part finish(PartIndex index) throws IOException {
        long indexOffset = position();
        index.write(this);
        flush();
        file.force(true);
        // NFS may report a full disk only now.
        file.close();
        return new CheckpointManifest.Part(flushed, (int) checksum.getValue(), indexOffset);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
