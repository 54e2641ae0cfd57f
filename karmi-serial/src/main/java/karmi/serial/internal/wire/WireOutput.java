package karmi.serial.internal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;

/** Collects bytes in an array that grows. {@link SegmentOutput} drains it to a transport instead. */
public class WireOutput {
    /** The most that is asked of {@link #claim} at once for data that can be cut. */
    public static final int BLOCK = 32 * 1024;

    private static final int SHORT_STRING = 64;
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    public byte[] bytes = new byte[256];
    public int position;

    /** Makes {@code bytes} hold that many more after {@code position}. May change both. */
    void makeRoom(int count) {
        long needed = (long) position + count;
        if (needed > MAX_ARRAY) {
            throw new CopyException(
                    Kind.TOO_LARGE, "An object with serialization hooks reaches more than 2 GiB of data", null);
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_ARRAY, Math.max(needed, 2L * bytes.length)));
    }

    /** Empties the output, and lets go of an array that one large value made large. */
    public final void clear() {
        position = 0;
        if (bytes.length > 2 * BLOCK) {
            bytes = new byte[256];
        }
    }

    /** Keeps all that is written in {@code bytes} until {@link #release}, and gives the position. Calls may nest. */
    public int hold() {
        return position;
    }

    public void release() {}

    /** Reserves bytes and gives their offset. Read {@code bytes} only afterwards. */
    public final int claim(int count) {
        if (bytes.length - position < count) {
            makeRoom(count);
        }
        int at = position;
        position = at + count;
        return at;
    }

    /** Writes a tag, and reserves bytes after it as {@link #claim} does. */
    public final int claimAfter(int tag, int count) {
        byte[] to = bytes;
        int at = position;
        if (tag > Byte.MAX_VALUE || to.length - at <= count) {
            writeVarint(tag);
            return claim(count);
        }
        position = at + 1 + count;
        to[at] = (byte) tag;
        return at + 1;
    }

    public final void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    public final void writeByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    public final void writeShort(short value) {
        int at = claim(2);
        LittleEndian.put(bytes, at, value);
    }

    public final void writeChar(char value) {
        writeShort((short) value);
    }

    public final void writeInt(int value) {
        int at = claim(4);
        LittleEndian.put(bytes, at, value);
    }

    public final void writeLong(long value) {
        int at = claim(8);
        LittleEndian.put(bytes, at, value);
    }

    public final void writeFloat(float value) {
        writeInt(Float.floatToRawIntBits(value));
    }

    public final void writeDouble(double value) {
        writeLong(Double.doubleToRawLongBits(value));
    }

    /** Writes 32 bits without sign, seven to a byte. */
    public final void writeVarint(int value) {
        if ((value & ~0x7f) == 0) {
            writeByte(value);
            return;
        }
        int at = claim(5);
        byte[] to = bytes;
        int rest = value;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            to[at++] = (byte) (rest | 0x80);
        }
        to[at] = (byte) rest;
        position = at + 1;
    }

    /** Writes the elements of a primitive array, without its length. */
    public void writeElements(PrimitiveKind type, Object array, int length) {
        for (int from = 0; from < length; ) {
            int count = Math.min(length - from, BLOCK / type.size);
            int at = claim(count * type.size);
            type.putAll(array, from, count, ByteBuffer.wrap(bytes, at, count * type.size));
            from += count;
        }
    }

    public final void writeBytes(byte[] data) {
        writeVarint(data.length);
        writeElements(PrimitiveKind.BYTE, data, data.length);
    }

    /** Writes {@link ValueTag#STRING} and the text, in one step if that is short and Latin-1. */
    @SuppressWarnings("deprecation") // As in writeString.
    public final void writeTaggedString(String text) {
        int length = text.length();
        if (length < SHORT_STRING && isLatin1(text)) {
            int at = claim(2 + length);
            byte[] to = bytes;
            to[at] = ValueTag.STRING;
            to[at + 1] = (byte) (length << 1);
            text.getBytes(0, length, to, at + 2);
        } else {
            writeByte(ValueTag.STRING);
            writeString(text);
        }
    }

    /** For a string that the JVM stores in Latin-1, the JIT sees that the test never holds, and drops the loop. */
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xff) {
                return false;
            }
        }
        return true;
    }

    /** Writes Latin-1 where that holds the text, else UTF-16 code units, so that lone surrogates survive. */
    @SuppressWarnings("deprecation") // getBytes drops the high bytes, which are zero here, and does not allocate.
    public final void writeString(String text) {
        int length = text.length();
        boolean wide = !isLatin1(text);
        writeVarint(length << 1 | (wide ? 1 : 0));
        for (int from = 0; from < length; ) {
            int count = Math.min(length - from, BLOCK / 2);
            int at = claim(wide ? 2 * count : count);
            if (wide) {
                for (int i = 0; i < count; i++) {
                    LittleEndian.put(bytes, at + 2 * i, text.charAt(from + i));
                }
            } else {
                text.getBytes(from, from + count, bytes, at);
            }
            from += count;
        }
    }
}
