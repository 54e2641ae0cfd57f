package jp.internal.checkpoint.graph;

import java.io.IOException;
import jp.internal.checkpoint.store.PartInput;
import jp.internal.checkpoint.store.PartOutput;
import org.jspecify.annotations.Nullable;

/** The values in fields and elements: each is a tag and a few bytes. */
public final class SavedValues {
    /** Names an entry of the same part. */
    record LocalReference(int id) {}

    /** Names a remote object or a shared array in the whole checkpoint. */
    public record JobReference(boolean isArray, long id) {}

    private SavedValues() {}

    static boolean isBox(Object value) {
        return value instanceof Integer
                || value instanceof Double
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Float
                || value instanceof Character
                || value instanceof Short
                || value instanceof Byte;
    }

    /** Takes null, a box, a string or a reference. */
    static void write(PartOutput out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.writeByte('0');
        } else if (value instanceof LocalReference local) {
            out.writeByte('L');
            out.writeVarint(local.id);
        } else if (value instanceof JobReference far) {
            out.writeByte(far.isArray ? 'A' : 'R');
            out.writeLong(far.id);
        } else if (value instanceof String text) {
            out.writeByte('T');
            out.writeText(text);
        } else if (value instanceof Double number) {
            out.writeByte('D');
            out.writeLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof Long number) {
            out.writeByte('J');
            out.writeLong(number);
        } else if (value instanceof Float number) {
            writeShort(out, 'F', Float.floatToRawIntBits(number));
        } else if (value instanceof Boolean flag) {
            writeShort(out, 'Z', flag ? 1 : 0);
        } else if (value instanceof Character character) {
            writeShort(out, 'C', character);
        } else {
            writeShort(
                    out, value instanceof Byte ? 'B' : value instanceof Short ? 'S' : 'I', ((Number) value).intValue());
        }
    }

    private static void writeShort(PartOutput out, char tag, int bits) throws IOException {
        out.writeByte(tag);
        out.writeInt(bits);
    }

    static @Nullable Object read(PartInput in) throws IOException {
        int tag = in.readByte();
        return switch (tag) {
            case '0' -> null;
            case 'L' -> new LocalReference(in.readNumber());
            case 'A', 'R' -> new JobReference(tag == 'A', in.readLong());
            case 'T' -> in.readText();
            case 'D' -> Double.longBitsToDouble(in.readLong());
            case 'J' -> in.readLong();
            case 'F' -> Float.intBitsToFloat(in.readInt());
            case 'Z' -> in.readInt() != 0;
            case 'C' -> (char) in.readInt();
            case 'B' -> (byte) in.readInt();
            case 'S' -> (short) in.readInt();
            case 'I' -> in.readInt();
            default -> throw in.damaged("has a value with the unknown tag " + tag);
        };
    }

    static @Nullable Object[] readAll(PartInput in) throws IOException {
        @Nullable Object[] values = new Object[in.readCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(in);
        }
        return values;
    }
}
