package jp.internal.checkpoint.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/** Reads what a {@link PartOutput} wrote, from any position. */
public final class PartInput implements Closeable {
    private final String name;
    private final FileChannel file;
    private final long size;
    private final LongConsumer progress;
    private final ByteBuffer buffer;

    /** Where in the file the buffer starts. */
    private long start;

    /** @param progress is told of the bytes as they come from the file */
    public PartInput(Path path, LongConsumer progress) throws IOException {
        this.progress = progress;
        name = String.valueOf(path.getFileName());
        file = FileChannel.open(path);
        size = file.size();
        buffer = ByteBuffer.allocate(1 << 17).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    }

    static int widthOf(Class<?> arrayType) {
        return switch (arrayType.getName().charAt(1)) {
            case 'D', 'J' -> 8;
            case 'F', 'I' -> 4;
            case 'C', 'S' -> 2;
            default -> 1;
        };
    }

    /** Reads the whole file, and throws unless it is what the manifest says. */
    public void verify(CheckpointManifest.Part expected) throws IOException {
        if (size != expected.length()) {
            throw damaged("has " + size + " bytes in place of " + expected.length());
        }
        CRC32C checksum = new CRC32C();
        for (seek(0); position() < size; ) {
            checksum.update(available(1));
        }
        if ((int) checksum.getValue() != expected.checksum()) {
            throw damaged("does not match its checksum");
        }
    }

    public DamagedCheckpointException damaged(String how) {
        return new DamagedCheckpointException(name + " " + how);
    }

    public long position() {
        return start + buffer.position();
    }

    public void seek(long position) throws IOException {
        if (position < 0 || position > size) {
            throw damaged("has no position " + position);
        } else if (position >= start && position <= start + buffer.limit()) {
            buffer.position((int) (position - start));
        } else {
            start = position;
            buffer.limit(0);
        }
    }

    private ByteBuffer available(int bytes) throws IOException {
        while (buffer.remaining() < bytes) {
            start = position();
            buffer.compact();
            int read = file.read(buffer, start + buffer.position());
            buffer.flip();
            if (read < 0) {
                throw damaged("ends too early");
            }
            progress.accept(read);
        }
        return buffer;
    }

    public int readByte() throws IOException {
        return available(1).get() & 0xFF;
    }

    public long readVarint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw damaged("has a number that does not end");
    }

    /** Reads a varint that fits an {@code int}. */
    public int readNumber() throws IOException {
        return below(readVarint(), 1L << 31);
    }

    /** Reads the number of things that follow, each of which takes a byte at least. */
    public int readCount() throws IOException {
        return counted(readVarint());
    }

    private int counted(long count) throws IOException {
        return below(count, Math.min(size - position(), Integer.MAX_VALUE) + 1);
    }

    public int below(long number, long bound) throws IOException {
        if (number < 0 || number >= bound) {
            throw damaged("has the impossible number " + number + " before position " + position());
        }
        return (int) number;
    }

    public int readInt() throws IOException {
        return available(Integer.BYTES).getInt();
    }

    public long readLong() throws IOException {
        return available(Long.BYTES).getLong();
    }

    public String readText() throws IOException {
        long header = readVarint();
        char[] text = new char[counted(header >>> 1)];
        for (int i = 0; i < text.length; i++) {
            text[i] = (header & 1) == 0
                    ? (char) readByte()
                    : available(Character.BYTES).getChar();
        }
        return new String(text);
    }

    /** Reads elements into an array of primitives. */
    public void readElements(Object array, int from, int count) throws IOException {
        int width = widthOf(array.getClass());
        for (int at = from, end = from + count; at < end; ) {
            int run = Math.min(end - at, available(width).remaining() / width);
            int before = buffer.position();
            if (array instanceof double[] values) {
                buffer.asDoubleBuffer().get(values, at, run);
            } else if (array instanceof long[] values) {
                buffer.asLongBuffer().get(values, at, run);
            } else if (array instanceof float[] values) {
                buffer.asFloatBuffer().get(values, at, run);
            } else if (array instanceof int[] values) {
                buffer.asIntBuffer().get(values, at, run);
            } else if (array instanceof char[] values) {
                buffer.asCharBuffer().get(values, at, run);
            } else if (array instanceof short[] values) {
                buffer.asShortBuffer().get(values, at, run);
            } else if (array instanceof byte[] values) {
                buffer.get(values, at, run);
            } else {
                for (int i = 0; i < run; i++) {
                    ((boolean[]) array)[at + i] = buffer.get() != 0;
                }
            }
            buffer.position(before + run * width);
            at += run;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
