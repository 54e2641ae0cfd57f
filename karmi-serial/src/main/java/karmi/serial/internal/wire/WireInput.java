package karmi.serial.internal.wire;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import karmi.serial.CopyException;

/** Reads what a {@link WireOutput} wrote, from an array. {@link SegmentInput} refills it from a transport. */
public class WireInput {
    public byte[] bytes;
    public int position;
    public int limit;

    public WireInput(byte[] bytes, int limit) {
        this.bytes = bytes;
        this.limit = limit;
    }

    /** Makes {@code bytes} hold that many after {@code position}. May change both. */
    void fill(int count) {
        throw CopyFailures.cutShort();
    }

    /** Refuses a length that the message cannot back with that many bytes. Call it before allocating. */
    void expect(long count) {
        if (count > limit - position) {
            throw CopyFailures.overclaimed(count);
        }
    }

    /** Whether the source of the bytes has failed, or their framing has. */
    public boolean isOutOfStep() {
        return false;
    }

    /** Gives the failure of a message that has filled the heap. */
    public CopyException outOfMemory(OutOfMemoryError error) {
        throw error;
    }

    /** Consumes bytes and gives their offset. Read {@code bytes} only afterwards. */
    public final int take(int count) {
        if (limit - position < count) {
            fill(count);
        }
        int at = position;
        position = at + count;
        return at;
    }

    public final boolean readBoolean() {
        return readByte() != 0;
    }

    public final byte readByte() {
        int at = take(1);
        return bytes[at];
    }

    public final byte peek() {
        byte next = readByte();
        position--;
        return next;
    }

    public final short readShort() {
        int at = take(2);
        return LittleEndian.shortAt(bytes, at);
    }

    public final char readChar() {
        return (char) readShort();
    }

    public final int readInt() {
        int at = take(4);
        return LittleEndian.intAt(bytes, at);
    }

    public final long readLong() {
        int at = take(8);
        return LittleEndian.longAt(bytes, at);
    }

    public final float readFloat() {
        return Float.intBitsToFloat(readInt());
    }

    public final double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    public final int readVarint() {
        int first = readByte();
        return first >= 0 ? first : readVarintAfter(first);
    }

    private int readVarintAfter(int first) {
        int value = first & 0x7f;
        for (int shift = 7; shift < 35; shift += 7) {
            int next = readByte();
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw CopyFailures.corrupt("a number is too long");
    }

    /** Reads a number of elements that each take at least the given number of bytes. */
    public final int readLength(int bytesEach) {
        return checkLength(readVarint(), bytesEach);
    }

    final int checkLength(int length, int bytesEach) {
        long size = Integer.toUnsignedLong(length) * bytesEach;
        if (length < 0 || length == Integer.MAX_VALUE) {
            throw CopyFailures.overclaimed(size);
        }
        expect(size);
        return length;
    }

    public void readElements(PrimitiveKind type, Object array, int length) {
        int at = take(length * type.size);
        type.getAll(array, 0, length, ByteBuffer.wrap(bytes, at, length * type.size));
    }

    public final byte[] readBytes() {
        byte[] data = new byte[readLength(1)];
        readElements(PrimitiveKind.BYTE, data, data.length);
        return data;
    }

    @SuppressWarnings("deprecation") // This constructor is Latin-1, and small enough to be inlined.
    public final String readString() {
        int header = readVarint();
        int length = header >>> 1;
        if ((header & 1) == 0 && length <= limit - position) {
            return new String(bytes, 0, take(length), length);
        }
        return readLongOrWideString(length, (header & 1) != 0);
    }

    private String readLongOrWideString(int length, boolean wide) {
        if (wide) {
            char[] units = new char[checkLength(length, 2)];
            readElements(PrimitiveKind.CHAR, units, length);
            return new String(units);
        }
        byte[] latin = new byte[checkLength(length, 1)];
        readElements(PrimitiveKind.BYTE, latin, length);
        return new String(latin, StandardCharsets.ISO_8859_1);
    }
}
