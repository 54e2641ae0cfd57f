package karmi.serial.internal.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The eight primitive types: one boxed value or a run of an array, to and from bytes. The order is on the wire. */
public enum PrimitiveKind {
    BOOLEAN(boolean.class, Boolean.class, 1, false),
    BYTE(byte.class, Byte.class, 1, (byte) 0),
    SHORT(short.class, Short.class, 2, (short) 0),
    CHAR(char.class, Character.class, 2, '\0'),
    INT(int.class, Integer.class, 4, 0),
    LONG(long.class, Long.class, 8, 0L),
    FLOAT(float.class, Float.class, 4, 0f),
    DOUBLE(double.class, Double.class, 8, 0d);

    public static final List<PrimitiveKind> ALL = List.of(values());

    public final Class<?> type;
    public final Class<?> box;
    public final int size;

    @SuppressWarnings("ImmutableEnumChecker") // Always a box.
    public final Object zero;

    PrimitiveKind(Class<?> type, Class<?> box, int size, Object zero) {
        this.type = type;
        this.box = box;
        this.size = size;
        this.zero = zero;
    }

    /** The tag of this type in a group of eight. */
    @SuppressWarnings("EnumOrdinal") // The order is the wire format.
    public int tagFrom(int first) {
        return first + ordinal();
    }

    public static @Nullable PrimitiveKind named(String typeName) {
        for (PrimitiveKind primitive : ALL) {
            if (primitive.type.getName().equals(typeName)) {
                return primitive;
            }
        }
        return null;
    }

    public static boolean isBox(Object value) {
        if (value instanceof Number) {
            return value instanceof Integer
                    || value instanceof Long
                    || value instanceof Double
                    || value instanceof Float
                    || value instanceof Short
                    || value instanceof Byte;
        }
        return value instanceof Character || value instanceof Boolean;
    }

    public void write(WireOutput out, Object boxed) {
        switch (this) {
            case BOOLEAN -> out.writeBoolean((Boolean) boxed);
            case BYTE -> out.writeByte((Byte) boxed);
            case SHORT -> out.writeShort((Short) boxed);
            case CHAR -> out.writeChar((Character) boxed);
            case INT -> out.writeInt((Integer) boxed);
            case LONG -> out.writeLong((Long) boxed);
            case FLOAT -> out.writeFloat((Float) boxed);
            case DOUBLE -> out.writeDouble((Double) boxed);
        }
    }

    public Object read(WireInput in) {
        return switch (this) {
            case BOOLEAN -> in.readBoolean();
            case BYTE -> in.readByte();
            case SHORT -> in.readShort();
            case CHAR -> in.readChar();
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
        };
    }

    public Object cloneArray(Object array) {
        return switch (this) {
            case BOOLEAN -> ((boolean[]) array).clone();
            case BYTE -> ((byte[]) array).clone();
            case SHORT -> ((short[]) array).clone();
            case CHAR -> ((char[]) array).clone();
            case INT -> ((int[]) array).clone();
            case LONG -> ((long[]) array).clone();
            case FLOAT -> ((float[]) array).clone();
            case DOUBLE -> ((double[]) array).clone();
        };
    }

    /** Puts elements at the start of a buffer that is the caller's own view. */
    void putAll(Object array, int from, int count, ByteBuffer view) {
        view.order(ByteOrder.LITTLE_ENDIAN);
        switch (this) {
            case BOOLEAN -> {
                boolean[] flags = (boolean[]) array;
                for (int i = 0; i < count; i++) {
                    view.put((byte) (flags[from + i] ? 1 : 0));
                }
            }
            case BYTE -> view.put((byte[]) array, from, count);
            case SHORT -> view.asShortBuffer().put((short[]) array, from, count);
            case CHAR -> view.asCharBuffer().put((char[]) array, from, count);
            case INT -> view.asIntBuffer().put((int[]) array, from, count);
            case LONG -> view.asLongBuffer().put((long[]) array, from, count);
            case FLOAT -> view.asFloatBuffer().put((float[]) array, from, count);
            case DOUBLE -> view.asDoubleBuffer().put((double[]) array, from, count);
        }
    }

    /** The reverse of {@link #putAll}. */
    void getAll(Object array, int from, int count, ByteBuffer view) {
        view.order(ByteOrder.LITTLE_ENDIAN);
        switch (this) {
            case BOOLEAN -> {
                boolean[] flags = (boolean[]) array;
                for (int i = 0; i < count; i++) {
                    flags[from + i] = view.get() != 0;
                }
            }
            case BYTE -> view.get((byte[]) array, from, count);
            case SHORT -> view.asShortBuffer().get((short[]) array, from, count);
            case CHAR -> view.asCharBuffer().get((char[]) array, from, count);
            case INT -> view.asIntBuffer().get((int[]) array, from, count);
            case LONG -> view.asLongBuffer().get((long[]) array, from, count);
            case FLOAT -> view.asFloatBuffer().get((float[]) array, from, count);
            case DOUBLE -> view.asDoubleBuffer().get((double[]) array, from, count);
        }
    }
}
