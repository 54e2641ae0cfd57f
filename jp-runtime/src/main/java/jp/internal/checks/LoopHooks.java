package jp.internal.checks;

import static jp.internal.checks.Intervals.high;
import static jp.internal.checks.Intervals.low;

import java.lang.reflect.Array;
import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArray;
import org.jspecify.annotations.Nullable;

/**
 * The checks before a loop. Indices come as {@link Intervals}. A budget is an interval too, whose greatest value says how many
 * elements the loop is expected to use. A range that is much larger is declined, since the node would fetch what it does not need.
 * The loop then runs in its version that checks each access.
 */
public final class LoopHooks {
    /** A loop may have a range checked of which it uses only one element in so many. */
    public static final int SPARSENESS = 16;

    /** About as many elements as a single check would fetch anyway. */
    private static final int FREE_ELEMENTS = 512;

    private static final int FREE_ROWS = 8;

    /** From this length on, a scan of indices is worth remembering. */
    private static final int LONG_SCAN = 4096;

    /** The rows of a loop cannot be dropped while it runs, so they may fill only a part of the heap. */
    private static final long MOST_ELEMENTS_IN_ROWS = Runtime.getRuntime().maxMemory() / 8 / Long.BYTES;

    private LoopHooks() {}

    /** Whether a loop that was declined should ask again, after so many iterations. */
    public static boolean retries(int iterations) {
        return iterations >= SPARSENESS && (iterations & (iterations - 1)) == 0;
    }

    public static @Nullable Object find(@Nullable Object array) {
        return ArrayChecks.find(array);
    }

    /**
     * Checks a range for reading, or gives false.
     *
     * @param found what {@link #find} gave
     * @param writes whether {@link #write} will follow
     */
    public static boolean read(@Nullable Object found, long indices, long budget, boolean writes) {
        if (found == null) {
            return true;
        }
        SharedArray shared = (SharedArray) found;
        int from = from(indices);
        int to = to(indices, shared.length);
        if (!fits(to - from - FREE_ELEMENTS, budget)) {
            return !writes && ArrayChecks.isReadable(shared, from, to);
        }
        ArrayChecks.read(shared, from, to);
        return true;
    }

    /** Gives a longer list for {@link PendingWrite#finish}. */
    public static @Nullable Object write(
            @Nullable Object pending, @Nullable Object array, @Nullable Object found, long indices) {
        return array == null
                ? pending
                : new PendingWrite(pending, (SharedArray) found, array, from(indices), to(indices, Integer.MAX_VALUE));
    }

    /** Gives null where the loop would get null or an exception. */
    public static @Nullable Object element(@Nullable Object[] array, long index) {
        int at = (int) index;
        return Intervals.isPoint(index) && at >= 0 && at < array.length
                ? AccessHooks.afterLoad(array, at, array[at])
                : null;
    }

    /** The values in a part of an array, such as the bounds of a sparse matrix's rows. */
    public static long values(int[] array, long indices, long budget) {
        int from = from(indices);
        int to = to(indices, array.length);
        if (from >= to || !fits(to - from - FREE_ELEMENTS, budget)) {
            return Intervals.ALL;
        }
        SharedArray shared = ArrayChecks.find(array);
        ArrayChecks.read(shared, from, to);
        return shared == null || to - from < LONG_SCAN
                ? scan(array, from, to)
                : ArrayChecks.summary(shared, from, to, () -> scan(array, from, to));
    }

    private static long scan(int[] array, int from, int to) {
        int least = array[from];
        int greatest = least;
        for (int i = from + 1; i < to; i++) {
            least = Math.min(least, array[i]);
            greatest = Math.max(greatest, array[i]);
        }
        return Intervals.of(least, greatest);
    }

    /** As {@link #values}, where the scan costs a fraction of the loop itself. Code that only uses private arrays is spared that. */
    public static long gathered(int[] array, long indices, long budget) {
        return ArrayChecks.find(array) == null ? Intervals.ALL : values(array, indices, budget);
    }

    /**
     * Gives an array that can take this one's place in a loop, since it holds the rows that the loop uses. Null declines.
     *
     * @param step the distance between those rows, if it is a point. Their first is then exactly at one end of the indices.
     */
    public static @Nullable Object rows(@Nullable Object[] array, long indices, long step, long budget) {
        int distance = distance(step);
        int first = firstRow(indices, step, array.length);
        int to = to(indices, array.length);
        // The copy costs as much as the whole array is long.
        if (indices == Intervals.ALL
                || !fits((to - first) / distance - FREE_ROWS, budget)
                || !fits(array.length / FREE_ELEMENTS, budget)) {
            return null;
        }
        SharedArray shared = ArrayChecks.find(array);
        ArrayChecks.read(shared, first, to);
        // Even a private array is copied, since another thread may share it, and take its rows out.
        @Nullable Object[] rows = (Object[]) Array.newInstance(array.getClass().getComponentType(), array.length);
        for (long at = first; at < to; at += distance) {
            Object row = AccessHooks.afterLoad(array, (int) at, array[(int) at]);
            rows[(int) at] = row;
            if (shared != null && row != null && (to - at) / distance * Array.getLength(row) > MOST_ELEMENTS_IN_ROWS) {
                return null;
            }
        }
        return rows;
    }

    /** As {@link #read}, for each of the {@link #rows}. */
    public static boolean readRows(@Nullable Object[] rows, long indices, long budget, boolean writes) {
        for (Object row : rows) {
            if (row != null && !read(ArrayChecks.find(row), indices, budget, writes)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link #write}, for each of the {@link #rows}. */
    public static @Nullable Object writeRows(@Nullable Object pending, @Nullable Object[] rows, long indices) {
        for (Object row : rows) {
            pending = write(pending, row, ArrayChecks.find(row), indices);
        }
        return pending;
    }

    private static int distance(long step) {
        return Intervals.isPoint(step) ? Math.max(1, Math.abs((int) step)) : 1;
    }

    /** The least index of a row that is used, and is in the array. */
    private static int firstRow(long indices, long step, int length) {
        long anchor = low(step) < 0 ? high(indices) : low(indices);
        int from = from(indices);
        return (int) Math.min(length, from + (long) Math.floorMod(anchor - from, distance(step)));
    }

    private static boolean fits(long elements, long budget) {
        return elements <= high(budget) + high(budget) / 4;
    }

    private static int from(long indices) {
        return (int) Math.max(0, low(indices));
    }

    private static int to(long indices, int length) {
        return (int) Math.max(0, Math.min(length, high(indices) + 1));
    }
}
