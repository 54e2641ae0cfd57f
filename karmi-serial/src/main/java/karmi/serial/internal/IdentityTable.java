package karmi.serial.internal;

import java.util.Arrays;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the objects of one graph in order of first appearance.
 *
 * <p>The hash table holds only numbers, and the objects go to an array in order, so the collector sees sequential
 * stores alone. That array is new for each graph, since stores to a young array skip the costly part of the write
 * barrier. Numbers go on rising from graph to graph, which empties the hash table without clearing it.
 */
final class IdentityTable {
    static final Object[] NONE = {};

    private static final int MIN_SLOTS = 64;
    private static final int MAX_KEPT_SLOTS = 1 << 18;
    private static final int MAX_SLOTS = 1 << 30;
    private static final int MAX_SPARSE = 1 << 12;
    private static final int MAX_GUESS = 1 << 16;

    /** A slot is in use if it is at least {@code base}, and then holds {@code base} plus a handle. */
    private int[] slots = new int[MIN_SLOTS];

    private int base = 1;
    private @Nullable Object[] objects = NONE;
    private int count;
    private int lastCount;

    /** Gives the object's handle, or gives it the next one and returns -1. */
    int findOrAdd(Object object) {
        if (count == objects.length) {
            grow();
        }
        int[] table = slots;
        int mask = table.length - 1;
        int at = System.identityHashCode(object) & mask;
        for (int handle; (handle = table[at] - base) >= 0; at = (at + 1) & mask) {
            if (objects[handle] == object) {
                return handle;
            }
        }
        table[at] = base + count;
        objects[count++] = object;
        return -1;
    }

    /** Uses up a handle for an object that nothing may refer to again. */
    void skip() {
        if (count == objects.length) {
            grow();
        }
        count++;
    }

    int count() {
        return count;
    }

    /** Takes back the handles from one on. The newest goes first, so that no run of probes is cut. */
    void truncate(int first) {
        for (int mask = slots.length - 1; count > first; ) {
            Object object = objects[--count];
            objects[count] = null;
            if (object != null) {
                int at = System.identityHashCode(object) & mask;
                while (slots[at] != base + count) {
                    at = (at + 1) & mask;
                }
                slots[at] = 0;
            }
        }
    }

    void clear() {
        if (count == 0) {
            return;
        }
        base += count;
        if (slots.length > MAX_KEPT_SLOTS || base > MAX_SLOTS) {
            slots = new int[MIN_SLOTS];
            base = 1;
        }
        lastCount = count;
        count = 0;
        objects = NONE;
    }

    /** The next capacity of an array with one element a handle. A connection's graphs tend to be alike. */
    static int capacityAfter(int count, int lastCount) {
        if (count == 0) {
            return Math.min(lastCount, MAX_GUESS) + 2;
        }
        // Only a graph that has proved large is taken to be as large as the last.
        return count < lastCount ? lastCount + 2 : count + Math.max(16, count);
    }

    private void grow() {
        if (count >= MAX_SLOTS / 2) {
            throw new CopyException(
                    Kind.TOO_LARGE, "A graph of more than " + count + " objects cannot be copied", null);
        }
        int capacity = Math.min(capacityAfter(count, lastCount), MAX_SLOTS / 2);
        objects = count == 0 ? new Object[capacity] : Arrays.copyOf(objects, capacity);
        // A sparse table avoids mispredicted probes; a large one is kept dense, since cache misses cost more.
        int wanted = capacity * (capacity <= MAX_SPARSE ? 8 : 2);
        if (wanted > slots.length) {
            rehash(Integer.highestOneBit(wanted - 1) << 1);
        }
    }

    private void rehash(int size) {
        int[] table = new int[size];
        for (int handle = 0; handle < count; handle++) {
            Object object = objects[handle];
            if (object != null) {
                int at = System.identityHashCode(object) & (size - 1);
                while (table[at] != 0) {
                    at = (at + 1) & (size - 1);
                }
                table[at] = base + handle;
            }
        }
        slots = table;
    }
}
