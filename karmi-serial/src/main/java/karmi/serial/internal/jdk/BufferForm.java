package karmi.serial.internal.jdk;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import karmi.serial.spi.ArraySharing;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * A heap buffer, as what backs it and its place in that. So buffers that share an array still do. It is rebuilt through
 * public methods, whose checks keep a damaged message from making a buffer that reaches beyond its array.
 */
record BufferForm(Class<?> type) implements ValueForm {
    private static final int STORE = 0;
    private static final int NUMBERS = 1;

    // The places among the numbers.
    private static final int OFFSET = 0;
    private static final int CAPACITY = 1;
    private static final int LIMIT = 2;
    private static final int POSITION = 3;
    private static final int MARK = 4;
    private static final int READ_ONLY = 5;
    private static final int LITTLE_ENDIAN = 6;

    /** Whether it shows a byte buffer as wider values. Such a class's name ends with its byte order. */
    private boolean isView() {
        return type.getSimpleName().startsWith("ByteBufferAs");
    }

    @Override
    public Object[] split(Object value) throws ReflectiveOperationException {
        Buffer buffer = (Buffer) value;
        if (buffer.isDirect()) {
            throw new Unsupported("it is a direct buffer; one from allocate or wrap can be copied");
        }
        Object store;
        int offset;
        boolean littleEndian;
        if (isView()) {
            store = field(field(buffer, "bb"), "hb");
            offset = (int) ((long) field(buffer, "address") - (long) field(ByteBuffer.allocate(0), "address"));
            littleEndian = type.getSimpleName().endsWith("L");
        } else {
            store = field(buffer, type.getSimpleName().equals("StringCharBuffer") ? "str" : "hb");
            offset = (int) field(buffer, "offset");
            littleEndian = buffer instanceof ByteBuffer bytes && bytes.order().equals(ByteOrder.LITTLE_ENDIAN);
        }
        int[] numbers = new int[LITTLE_ENDIAN + 1];
        numbers[OFFSET] = offset;
        numbers[CAPACITY] = buffer.capacity();
        numbers[LIMIT] = buffer.limit();
        numbers[POSITION] = buffer.position();
        numbers[MARK] = (int) field(buffer, "mark");
        numbers[READ_ONLY] = buffer.isReadOnly() ? 1 : 0;
        numbers[LITTLE_ENDIAN] = littleEndian ? 1 : 0;
        return new Object[] {store, numbers};
    }

    private static Object field(Object holder, String name) throws ReflectiveOperationException {
        Object value = JdkAccess.read(holder, name);
        if (value == null) {
            throw new Unsupported("no array backs it");
        }
        return value;
    }

    @Override
    public Object create(@Nullable Object[] parts) throws ReflectiveOperationException {
        Object store = requireNonNull(parts[STORE]);
        ArraySharing.handToJdk(store);
        int[] numbers = (int[]) requireNonNull(parts[NUMBERS]);
        ByteOrder order = numbers[LITTLE_ENDIAN] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        Class<?> family = type;
        while (family.getSuperclass() != Buffer.class) {
            family = requireNonNull(family.getSuperclass());
        }
        Buffer buffer;
        if (isView()) {
            ByteBuffer bytes =
                    ByteBuffer.wrap((byte[]) store).position(numbers[OFFSET]).order(order);
            Buffer view = (Buffer)
                    ByteBuffer.class.getMethod("as" + family.getSimpleName()).invoke(bytes);
            buffer = view.slice(0, numbers[CAPACITY]);
        } else {
            buffer = wrap(store).slice(numbers[OFFSET], numbers[CAPACITY]);
        }
        if (numbers[READ_ONLY] == 1) {
            buffer = (Buffer) family.getMethod("asReadOnlyBuffer").invoke(buffer);
        }
        if (buffer instanceof ByteBuffer bytes) {
            bytes.order(order);
        }
        if (numbers[MARK] >= 0) {
            buffer.position(numbers[MARK]).mark();
        }
        return buffer.limit(numbers[LIMIT]).position(numbers[POSITION]);
    }

    private static Buffer wrap(Object store) {
        if (store instanceof byte[] array) {
            return ByteBuffer.wrap(array);
        } else if (store instanceof short[] array) {
            return ShortBuffer.wrap(array);
        } else if (store instanceof char[] array) {
            return CharBuffer.wrap(array);
        } else if (store instanceof int[] array) {
            return IntBuffer.wrap(array);
        } else if (store instanceof long[] array) {
            return LongBuffer.wrap(array);
        } else if (store instanceof float[] array) {
            return FloatBuffer.wrap(array);
        } else if (store instanceof double[] array) {
            return DoubleBuffer.wrap(array);
        }
        return CharBuffer.wrap((CharSequence) store);
    }
}
