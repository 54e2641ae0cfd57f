package jp.internal.shared.storage;

import java.lang.reflect.Array;
import java.util.BitSet;

/** Treats all primitive arrays alike. Elements are compared by their bits, so that {@code -0.0} and each NaN are values of their own. */
public final class RawBits {
    private RawBits() {}

    public static Object copy(Object array, int from, int count) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), count);
        System.arraycopy(array, from, copy, 0, count);
        return copy;
    }

    /** Whether a part of an array has the same elements as its copy. */
    public static boolean matches(Object array, int from, Object copy) {
        int size = Array.getLength(copy);
        for (int place = 0; place < size; place++) {
            if (get(array, from + place) != get(copy, place)) {
                return false;
            }
        }
        return true;
    }

    /** The places at which two arrays of one length differ. */
    public static BitSet differences(Object one, Object other) {
        int size = Array.getLength(one);
        long[] words = new long[(size + Long.SIZE - 1) / Long.SIZE];
        for (int word = 0; word < words.length; word++) {
            words[word] = differences(one, other, word * Long.SIZE, Math.min(size, (word + 1) * Long.SIZE));
        }
        return BitSet.valueOf(words);
    }

    private static long differences(Object one, Object other, int from, int to) {
        long word = 0;
        for (int place = from; place < to; place++) {
            long change = get(one, place) ^ get(other, place);
            // No branch, which a processor would often guess wrong. A shift takes only the low bits of its distance.
            word |= (change | -change) >>> (Long.SIZE - 1) << place;
        }
        return word;
    }

    /** Gives the elements at these places. */
    public static Object gather(Object array, BitSet places) {
        Object values = Array.newInstance(array.getClass().getComponentType(), places.cardinality());
        for (int from = places.nextSetBit(0), next = 0; from >= 0; ) {
            int to = places.nextClearBit(from);
            System.arraycopy(array, from, values, next, to - from);
            next += to - from;
            from = places.nextSetBit(to);
        }
        return values;
    }

    /** Undoes {@link #gather}, with places that count from the base. It takes the set's words, and allocates nothing. */
    public static void scatter(Object values, long[] places, Object array, int base) {
        int next = 0;
        for (int word = 0; word < places.length; word++) {
            for (long left = places[word]; left != 0; ) {
                int from = Long.numberOfTrailingZeros(left);
                int count = Long.numberOfTrailingZeros(~(left >>> from));
                System.arraycopy(values, next, array, base + word * Long.SIZE + from, count);
                next += count;
                // The carry clears the lowest run of ones.
                left &= left + Long.lowestOneBit(left);
            }
        }
    }

    public static long get(Object array, int index) {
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

    public static void set(Object array, int index, long bits) {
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
