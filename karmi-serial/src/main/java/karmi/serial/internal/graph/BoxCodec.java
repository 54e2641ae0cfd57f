package karmi.serial.internal.graph;

import karmi.serial.internal.constants.StaticConstant;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireInput;
import karmi.serial.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * Boxed primitives. A local copy passes them as they are, so the wire keeps their identity too. One that every JVM
 * caches needs no handle for that.
 */
public final class BoxCodec extends Codec {
    /** For the traversals' short cuts. The number is the ordinal of {@link PrimitiveKind#INT}. */
    static final int INT_TAG = ValueTag.BOX + 4;

    static final int CACHED_INT_TAG = ValueTag.PRIMITIVE + 4;

    private final PrimitiveKind primitive;

    BoxCodec(PrimitiveKind primitive, boolean hasIdentity) {
        super(primitive.box, primitive.tagFrom(hasIdentity ? ValueTag.BOX : ValueTag.PRIMITIVE));
        this.primitive = primitive;
        this.hasIdentity = hasIdentity;
    }

    static boolean isCached(Object box) {
        if (box instanceof Integer number) {
            return isCached(number);
        } else if (box instanceof Long number) {
            return number == number.byteValue() && box == Long.valueOf(number.longValue());
        } else if (box instanceof Boolean flag) {
            return box == Boolean.valueOf(flag.booleanValue());
        } else if (box instanceof Character letter) {
            return letter <= Byte.MAX_VALUE && box == Character.valueOf(letter.charValue());
        } else if (box instanceof Short number) {
            return number == number.byteValue() && box == Short.valueOf(number.shortValue());
        }
        return box instanceof Byte number && box == Byte.valueOf(number.byteValue());
    }

    static boolean isCached(Integer box) {
        int value = box;
        return value == (byte) value && (Object) box == Integer.valueOf(value);
    }

    /** Writes a value without identity, with its tag. */
    public static void writeValue(WireOutput out, PrimitiveKind primitive, Object box) {
        out.writeByte(primitive.tagFrom(ValueTag.PRIMITIVE));
        primitive.write(out, box);
    }

    /** Writes the box in any case, with its tag. */
    void writeTagged(GraphWriter writer, Object box, @Nullable StaticConstant constant) {
        if (isCached(box)) {
            writeValue(writer.out, primitive, box);
        } else if (!writer.referIfSeen(writer.seen.findOrAddValue(box, box.hashCode()))) {
            if (constant == null) {
                writer.out.writeByte(tag);
                write(writer, box);
            } else {
                writer.writeWhole(BuiltInCodecs.CONSTANT, constant);
            }
        }
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        primitive.write(writer.out, value);
        return true;
    }

    @Override
    public Object read(GraphReader reader) {
        return hasIdentity ? reader.assembly.add(readNew(reader.in)) : primitive.read(reader.in);
    }

    @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"}) // The original was not the cached box.
    private Object readNew(WireInput in) {
        return switch (primitive) {
            case BOOLEAN -> new Boolean(in.readBoolean());
            case BYTE -> new Byte(in.readByte());
            case SHORT -> new Short(in.readShort());
            case CHAR -> new Character(in.readChar());
            case INT -> newInteger(in.readInt());
            case LONG -> new Long(in.readLong());
            case FLOAT -> new Float(in.readFloat());
            case DOUBLE -> new Double(in.readDouble());
        };
    }

    @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"}) // As in readNew.
    static Object newInteger(int value) {
        return new Integer(value);
    }
}
