package jp.internal.weight;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import jp.internal.objects.Handle;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory of values that are being copied. A graph weighs what a {@link GraphWeigher} finds in its copy, or what
 * the thread allocated to make that copy if this is more. The first misses the insides of some JDK objects. The second misses
 * the immutable parts, which a copy shares, and is not counted on a virtual thread.
 */
public final class ValueWeights {
    static final int OBJECT_BYTES = 24;
    static final int REFERENCE_BYTES = 4;

    /** What {@link #flatBytes} gives for a value that refers to others. */
    static final long GRAPH = -1;

    /** A stand-in, and its entry in the receiver's directory. */
    private static final int HANDLE_BYTES = 256;

    private static final long NOT_COUNTED = -1;

    /** Apart, since it is slow to load. */
    private static final class Counter {
        static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }

    private ValueWeights() {}

    public static boolean hasGraph(@Nullable Object[] values) {
        for (Object value : values) {
            if (value != null && flatBytes(value) == GRAPH) {
                return true;
            }
        }
        return false;
    }

    /** What is known without a copy: all of the weight, unless there is a graph. */
    public static long atLeast(@Nullable Object[] values) {
        long weight = 0;
        for (Object value : values) {
            weight += value == null ? 0 : Math.max(OBJECT_BYTES, flatBytes(value));
        }
        return weight;
    }

    /** Comes before the copy, and gives what {@link #after} needs. */
    public static long before(@Nullable Object[] originals) {
        return hasGraph(originals) ? Counter.THREADS.getCurrentThreadAllocatedBytes() : NOT_COUNTED;
    }

    public static long after(@Nullable Object[] copies, long before) {
        return Math.max(allocatedSince(before), hasGraph(copies) ? GraphWeigher.weigh(copies) : atLeast(copies));
    }

    /** Takes what {@link #before} gave. */
    public static long allocatedSince(long before) {
        return before < 0 ? 0 : Counter.THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /** All of a value's weight, or {@link #GRAPH}. */
    static long flatBytes(Object value) {
        if (value instanceof String text) {
            // Only a scan would tell whether one byte holds each character.
            return 2 * OBJECT_BYTES + (long) Character.BYTES * text.length();
        }
        if (value instanceof Handle || ArraySharing.isShared(value)) {
            return HANDLE_BYTES;
        }
        if (isScalar(value)) {
            return OBJECT_BYTES;
        }
        Class<?> element = value.getClass().getComponentType();
        return element != null && element.isPrimitive()
                ? OBJECT_BYTES + (long) Array.getLength(value) * bytesOf(element)
                : GRAPH;
    }

    static boolean isScalar(Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte
                || value instanceof Character
                || value instanceof Boolean
                || value instanceof Enum<?>;
    }

    /** Of a field or an element. */
    /** What a field or an element of this type takes. */
    public static int bytesOf(Class<?> type) {
        if (type == byte.class || type == boolean.class) {
            return Byte.BYTES;
        }
        if (type == char.class || type == short.class) {
            return Character.BYTES;
        }
        return type == long.class || type == double.class ? Long.BYTES : REFERENCE_BYTES;
    }
}
