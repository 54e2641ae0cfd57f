package jp.internal.shared;

import java.lang.reflect.Array;

/** Treats all primitive arrays alike. Elements are compared by their bits, so that {@code -0.0} and each NaN are values of their own. */
final class RawBits {
    private RawBits() {}

    /** The size of an element in bytes is 2 to this power. */
    static int widthShift(Class<?> element) {
        if (element == double.class || element == long.class) {
            return 3;
        } else if (element == short.class || element == char.class) {
            return 1;
        }
        return element == byte.class || element == boolean.class ? 0 : 2;
    }

    static Object copy(Object array, int from, int count) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), count);
        System.arraycopy(array, from, copy, 0, count);
        return copy;
    }

    static long get(Object array, int index) {
        if (array instanceof double[] doubles) {
            return Double.doubleToRawLongBits(doubles[index]);
        } else if (array instanceof int[] ints) {
            return ints[index];
        } else if (array instanceof long[] longs) {
            return longs[index];
        } else if (array instanceof float[] floats) {
            return Float.floatToRawIntBits(floats[index]);
        } else if (array instanceof byte[] bytes) {
            return bytes[index];
        } else if (array instanceof short[] shorts) {
            return shorts[index];
        } else if (array instanceof char[] chars) {
            return chars[index];
        }
        return ((boolean[]) array)[index] ? 1 : 0;
    }

    static void set(Object array, int index, long bits) {
        if (array instanceof double[] doubles) {
            doubles[index] = Double.longBitsToDouble(bits);
        } else if (array instanceof int[] ints) {
            ints[index] = (int) bits;
        } else if (array instanceof long[] longs) {
            longs[index] = bits;
        } else if (array instanceof float[] floats) {
            floats[index] = Float.intBitsToFloat((int) bits);
        } else if (array instanceof byte[] bytes) {
            bytes[index] = (byte) bits;
        } else if (array instanceof short[] shorts) {
            shorts[index] = (short) bits;
        } else if (array instanceof char[] chars) {
            chars[index] = (char) bits;
        } else {
            ((boolean[]) array)[index] = bits != 0;
        }
    }
}
