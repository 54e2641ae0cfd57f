package karmi.serial.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian primitives at an offset of a byte array. Generated codecs call these by name. */
public final class LittleEndian {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static void put(byte[] bytes, int at, boolean value) {
        bytes[at] = (byte) (value ? 1 : 0);
    }

    public static void put(byte[] bytes, int at, byte value) {
        bytes[at] = value;
    }

    public static void put(byte[] bytes, int at, short value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
    }

    public static void put(byte[] bytes, int at, char value) {
        put(bytes, at, (short) value);
    }

    public static void put(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    public static void put(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static void put(byte[] bytes, int at, float value) {
        put(bytes, at, Float.floatToRawIntBits(value));
    }

    public static void put(byte[] bytes, int at, double value) {
        put(bytes, at, Double.doubleToRawLongBits(value));
    }

    public static boolean booleanAt(byte[] bytes, int at) {
        return bytes[at] != 0;
    }

    public static byte byteAt(byte[] bytes, int at) {
        return bytes[at];
    }

    public static short shortAt(byte[] bytes, int at) {
        return (short) ((bytes[at] & 0xff) | (bytes[at + 1] << 8));
    }

    public static char charAt(byte[] bytes, int at) {
        return (char) shortAt(bytes, at);
    }

    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static float floatAt(byte[] bytes, int at) {
        return Float.intBitsToFloat(intAt(bytes, at));
    }

    public static double doubleAt(byte[] bytes, int at) {
        return Double.longBitsToDouble(longAt(bytes, at));
    }
}
