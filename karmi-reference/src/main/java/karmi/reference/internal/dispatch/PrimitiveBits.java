package karmi.reference.internal.dispatch;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Primitives as registers hold them: integers widened, and the raw bits of the others. A kind is a descriptor's letter. */
public final class PrimitiveBits {
    private PrimitiveBits() {}

    public static long of(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long of(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    public static Object box(char kind, long bits) {
        return switch (kind) {
            case 'Z' -> Boolean.valueOf(bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'F' -> Float.valueOf(toFloat(bits));
            case 'D' -> Double.valueOf(toDouble(bits));
            default -> Long.valueOf(bits);
        };
    }

    public static long unbox(@Nullable Object box) {
        if (box instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (box instanceof Character letter) {
            return letter.charValue();
        }
        if (box instanceof Float single) {
            return of(single.floatValue());
        }
        return box instanceof Double wide ? of(wide.doubleValue()) : ((Number) Objects.requireNonNull(box)).longValue();
    }

    public static boolean isBox(char kind, @Nullable Object value) {
        return switch (kind) {
            case 'Z' -> value instanceof Boolean;
            case 'B' -> value instanceof Byte;
            case 'C' -> value instanceof Character;
            case 'S' -> value instanceof Short;
            case 'I' -> value instanceof Integer;
            case 'F' -> value instanceof Float;
            case 'D' -> value instanceof Double;
            default -> value instanceof Long;
        };
    }

    public static char kindOf(Class<?> type) {
        return type.isPrimitive() ? type.descriptorString().charAt(0) : 'L';
    }
}
