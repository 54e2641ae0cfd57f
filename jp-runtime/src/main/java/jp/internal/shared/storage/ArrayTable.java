package jp.internal.shared.storage;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Maps arrays, weakly and by identity, to values. A look-up takes no lock, and rejects most other arrays by their length. */
public final class ArrayTable<V> {
    private static final int LENGTHS = 4096;
    private static final int MIN_SLOTS = 64;

    private static final class Entry<V> extends WeakReference<Object> {
        final int hash;
        final V value;

        Entry(Object array, V value) {
            super(array);
            this.hash = System.identityHashCode(array);
            this.value = value;
        }
    }

    /** An array's first identity hash is slow to make, so a short-lived private array should not be asked for it. */
    private final boolean[] lengthsInUse = new boolean[LENGTHS];

    private @Nullable Entry<V>[] slots = allocate(MIN_SLOTS);
    private int used;

    /** A thread finds the arrays whose {@link #put} happens before. */
    public @Nullable V get(@Nullable Object array) {
        if (array == null || !array.getClass().isArray() || !lengthsInUse[Array.getLength(array) & (LENGTHS - 1)]) {
            return null;
        }
        return probe(array);
    }

    private @Nullable V probe(Object array) {
        @Nullable Entry<V>[] table = slots;
        for (int at = System.identityHashCode(array); ; at++) {
            Entry<V> entry = table[at & (table.length - 1)];
            if (entry == null) {
                return null;
            }
            if (entry.refersTo(array)) {
                return entry.value;
            }
        }
    }

    /** The array must be new to the table. */
    public synchronized void put(Object array, V value) {
        if (2 * used >= slots.length) {
            rebuild();
        }
        Entry<V> entry = new Entry<>(array, value);
        insert(slots, entry);
        used++;
        lengthsInUse[Array.getLength(array) & (LENGTHS - 1)] = true;
    }

    private void rebuild() {
        int live = 0;
        for (Entry<V> entry : slots) {
            live += entry == null || entry.refersTo(null) ? 0 : 1;
        }
        @Nullable Entry<V>[] table = allocate(Math.max(MIN_SLOTS, 8 * Integer.highestOneBit(live)));
        for (Entry<V> entry : slots) {
            if (entry != null && !entry.refersTo(null)) {
                insert(table, entry);
            }
        }
        // A reader that sees the new table must see it filled.
        VarHandle.storeStoreFence();
        slots = table;
        used = live;
    }

    private static <V> void insert(@Nullable Entry<V>[] table, Entry<V> entry) {
        int at = entry.hash;
        while (table[at & (table.length - 1)] != null) {
            at++;
        }
        table[at & (table.length - 1)] = entry;
    }

    @SuppressWarnings("unchecked") // It is empty.
    private static <V> @Nullable Entry<V>[] allocate(int size) {
        return (Entry<V>[]) new Entry<?>[size];
    }
}
