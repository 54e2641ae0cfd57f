package jp.internal.checks.insert;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@code ArrayChecks}. A shared array holds poison wherever no check has asked for its values, and only checked
 * writes reach the real values. So code that lacks a check gives another result than plain Java, or is reported here.
 */
public final class RecordingChecks {
    /** In place of {@code SharedArray}. */
    public static final class Copy {
        public final int length;
        private final Object local;
        private final Object real;
        private final BitSet valid = new BitSet();
        private boolean kept;

        private Copy(Object local) {
            this.local = local;
            length = Array.getLength(local);
            real = Array.newInstance(local.getClass().getComponentType(), length);
            System.arraycopy(local, 0, real, 0, length);
        }

        private @Nullable Object poison() {
            return local instanceof Object[] ? null : local instanceof char[] ? (Object) '?' : (Object) (byte) -77;
        }

        private void invalidate() {
            valid.clear();
            for (int i = 0; i < length; i++) {
                Array.set(local, i, poison());
            }
        }
    }

    private record Write(Copy copy, int from, int to) {}

    static int finds;
    static int fetched;
    static int claimed;
    static int keeps;

    private static final IdentityHashMap<Object, Copy> SHARED = new IdentityHashMap<>();
    private static final List<Write> OPEN = new ArrayList<>();

    private RecordingChecks() {}

    static void begin(Object... arrays) {
        SHARED.clear();
        OPEN.clear();
        for (Object array : arrays) {
            share(array);
        }
        finds = fetched = claimed = keeps = 0;
    }

    private static void share(@Nullable Object value) {
        if (value != null && value.getClass().isArray() && !SHARED.containsKey(value)) {
            Copy copy = new Copy(value);
            SHARED.put(value, copy);
            copy.invalidate();
            for (Object row : copy.real instanceof Object[] rows ? rows : new Object[0]) {
                share(row);
            }
        }
    }

    /** Makes all that has been checked invalid again. */
    static void synchronize() {
        if (!OPEN.isEmpty()) {
            throw new AssertionError("A write is not finished");
        }
        for (Copy copy : SHARED.values()) {
            if (copy.kept) {
                System.arraycopy(copy.local, 0, copy.real, 0, copy.length);
            } else {
                requireNoOtherWrite(copy);
                copy.invalidate();
            }
        }
    }

    private static void requireNoOtherWrite(Copy copy) {
        Object poison = Array.newInstance(copy.local.getClass().getComponentType(), 1);
        Array.set(poison, 0, copy.poison());
        for (int i = 0; i < copy.length && !(copy.local instanceof Object[]); i++) {
            Object expected = copy.valid.get(i) ? Array.get(copy.real, i) : Array.get(poison, 0);
            if (!expected.equals(Array.get(copy.local, i))) {
                throw new AssertionError("Element " + i + " was written without a check");
            }
        }
    }

    /** Leaves the real values in the arrays. */
    static void end() {
        synchronize();
        SHARED.values().forEach(copy -> System.arraycopy(copy.real, 0, copy.local, 0, copy.length));
    }

    public static @Nullable Copy find(@Nullable Object array) {
        finds++;
        return SHARED.get(array);
    }

    public static void read(@Nullable Copy copy, int from, int to) {
        for (int i = Math.max(0, from); copy != null && i < Math.min(to, copy.length); i++) {
            if (!copy.valid.get(i)) {
                Object value = Array.get(copy.real, i);
                Array.set(copy.local, i, value != null && value.getClass().isArray() ? null : value);
                copy.valid.set(i);
                fetched += copy.local instanceof Object[] ? 0 : 1;
            }
        }
    }

    public static boolean isReadable(Copy copy, int from, int to) {
        return copy.valid.nextClearBit(Math.max(0, from)) >= Math.min(to, copy.length);
    }

    public static long summary(Copy copy, int from, int to, LongSupplier scan) {
        return scan.getAsLong();
    }

    public static @Nullable Object beforeWrite(@Nullable Copy copy, int from, int to) {
        if (copy == null || Math.max(0, from) >= Math.min(to, copy.length)) {
            return null;
        }
        read(copy, from, to);
        claimed += Math.min(to, copy.length) - Math.max(0, from);
        Write write = new Write(copy, Math.max(0, from), Math.min(to, copy.length));
        OPEN.add(write);
        return write;
    }

    public static void afterWrite(@Nullable Object token, @Nullable Object array, int from, int to) {
        if (token instanceof Write write) {
            Copy copy = Objects.requireNonNull(SHARED.get(array));
            if (!OPEN.remove(new Write(copy, Math.max(0, from), Math.min(to, copy.length)))) {
                throw new AssertionError("A write is finished that has not begun");
            }
            System.arraycopy(copy.local, write.from, copy.real, write.from, write.to - write.from);
        }
    }

    public static @Nullable Object element(@Nullable Copy copy, int index, @Nullable Object loaded) {
        return copy == null || copy.kept || !copy.valid.get(index) ? loaded : Array.get(copy.real, index);
    }

    public static void stored(@Nullable Object[] array, int index, @Nullable Object value) {
        Copy copy = SHARED.get(array);
        if (copy != null) {
            share(value);
            Array.set(copy.real, index, value);
        }
    }

    public static void readAll(@Nullable Object array, boolean deep) {
        if (array instanceof Object[] rows) {
            show(rows);
            for (int i = 0; deep && i < rows.length; i++) {
                readAll(rows[i], true);
            }
        } else {
            read(SHARED.get(array), 0, Integer.MAX_VALUE);
        }
    }

    public static void keep(@Nullable Object array, boolean writes, boolean deep) {
        keeps += SHARED.containsKey(array) ? 1 : 0;
        show(array);
        for (Object row : deep && array instanceof Object[] rows ? rows : new Object[0]) {
            keep(row, writes, true);
        }
    }

    private static void show(@Nullable Object array) {
        Copy copy = SHARED.get(array);
        if (copy != null && !copy.kept) {
            read(copy, 0, copy.length);
            if (array instanceof Object[]) {
                System.arraycopy(copy.real, 0, array, 0, copy.length);
            }
            copy.kept = true;
        }
    }
}
