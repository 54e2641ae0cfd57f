package jp.internal.shared;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.shared.PrimitiveArray.Twins;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * The checks around the use of an array that may be shared. A range runs from its first index to the one after its last, and is cut
 * to the array, so it may be too wide. A check holds until the thread's next synchronization. Product code that runs in every job
 * should ask {@code job.memory().sharesArrays()} first.
 */
@SuppressWarnings("ReachabilityFenceUsage") // After a failure, nothing needs the arrays to have stayed.
public final class ArrayChecks {
    private ArrayChecks() {}

    /** Says that all the program's code will have these checks. Without that, every array is treated as foreign code keeps it. */
    public static void enable() {
        SharedMemory.codeHasChecks = true;
    }

    /** Gives null for null, and for whatever is not a shared array. */
    public static @Nullable SharedArray find(@Nullable Object array) {
        return SharedArray.BY_ARRAY.get(array);
    }

    /** Comes before elements are read. */
    public static void read(@Nullable SharedArray array, int from, int to) {
        if (array != null && touches(array, from, to)) {
            int first = firstBlock(array, from);
            int last = lastBlock(array, to);
            if (!array.isReadable(first, last)) {
                array.arrays.memory.fetch(array, first, last, false);
            }
            if (array instanceof ReferenceArray references && references.hasPacked) {
                references.unpack();
            }
        }
    }

    /** Whether {@link #read} would have nothing to do. If so, this is as good as that. */
    public static boolean isReadable(SharedArray array, int from, int to) {
        return !touches(array, from, to)
                || (array.isReadable(firstBlock(array, from), lastBlock(array, to))
                        && !(array instanceof ReferenceArray references && references.hasPacked));
    }

    /**
     * Gives what a scan of a readable range gives, which must not be empty. The scan is left out if no element has changed since the
     * last one, so all callers must pass the same kind of scan.
     */
    public static long summary(SharedArray array, int from, int to, LongSupplier scan) {
        return ((PrimitiveArray) array).summary(from, to, scan);
    }

    private static boolean touches(SharedArray array, int from, int to) {
        return Math.max(from, 0) < Math.min(to, array.length);
    }

    private static int firstBlock(SharedArray array, int from) {
        return Math.max(from, 0) >> array.shift;
    }

    private static int lastBlock(SharedArray array, int to) {
        return (Math.min(to, array.length) - 1) >> array.shift;
    }

    /**
     * Comes before elements of a primitive array are written, and includes {@link #read}.
     *
     * @return a token for {@link #afterWrite}. While it is reachable, the twins that these writes are compared with stay.
     */
    public static @Nullable Object beforeWrite(@Nullable SharedArray array, int from, int to) {
        if (!(array instanceof PrimitiveArray primitives) || !touches(array, from, to)) {
            return null;
        }
        int first = firstBlock(array, from);
        int last = lastBlock(array, to);
        Twins twins = primitives.ifWritable(first, last);
        return twins != null ? twins : prepare(primitives, first, last);
    }

    private static Twins prepare(PrimitiveArray array, int first, int last) {
        while (true) {
            array.arrays.memory.fetch(array, first, last, true);
            synchronized (array.node) {
                Twins twins = array.prepare(first, last);
                if (twins != null) {
                    return twins;
                }
            }
        }
    }

    /** Comes after the writes, however they end and whatever the token is, and before the thread's next synchronization. */
    public static void afterWrite(@Nullable Object token, @Nullable Object array, int from, int to) {
        if (token instanceof Twins twins) {
            markUnlessOpen(twins, array, from, to);
        } else {
            // Another thread may have shared it meanwhile. The fence only keeps the JIT from looking too early.
            VarHandle.acquireFence();
            if (find(array) instanceof PrimitiveArray written && touches(written, from, to)) {
                mark(written, array, from, to);
            }
        }
    }

    private static void markUnlessOpen(Twins twins, @Nullable Object array, int from, int to) {
        VarHandle.fullFence();
        PrimitiveArray written = twins.array;
        if (touches(written, from, to) && !twins.areOpen(firstBlock(written, from), lastBlock(written, to))) {
            mark(written, array, from, to);
        }
        Reference.reachabilityFence(twins);
    }

    private static void mark(PrimitiveArray written, @Nullable Object array, int from, int to) {
        try {
            synchronized (written.node) {
                written.mark(firstBlock(written, from), lastBlock(written, to));
            }
        } finally {
            Reference.reachabilityFence(array);
        }
    }

    /** Comes after a load from an array that can hold arrays, and gives the real element. The Java array may lack its rows. */
    public static @Nullable Object element(@Nullable SharedArray array, int index, @Nullable Object loaded) {
        return array instanceof ReferenceArray references ? references.element(index, loaded) : loaded;
    }

    /** Comes after each store to an array of references, which needs no check before. */
    public static void stored(@Nullable Object[] array, int index, @Nullable Object value) {
        if (find(array) instanceof ReferenceArray references) {
            store(references, index, value);
            Reference.reachabilityFence(array);
        } else if (value != null && value.getClass().isArray()) {
            NodeArrays.EarlierUse earlier = NodeArrays.KEPT_BEFORE.get(array);
            if (earlier != null && earlier.use.isDeep()) {
                keep(value, earlier.use.writes(), true);
            }
        }
    }

    private static void store(ReferenceArray array, int index, @Nullable Object value) {
        synchronized (array.node) {
            try {
                array.arrays.share(value, array.site);
            } catch (RemoteError refused) {
                array.restore(index);
                StackTraceCleaner.clean(refused);
                throw refused;
            }
            array.store(index, value);
            Reference.reachabilityFence(value);
        }
        array.arrays.memory.finish();
    }

    /**
     * Comes before foreign code reads an array during one call.
     *
     * @param deep whether it also reads the arrays that this one holds
     */
    public static void readAll(@Nullable Object array, boolean deep) {
        if (deep && array instanceof Object[]) {
            forEachReached(array, ForeignUse.NONE);
        } else {
            prepareFor(array, ForeignUse.NONE);
        }
    }

    /** Comes before foreign code gets an array that it may keep, whether or not the array is shared yet. */
    public static void keep(@Nullable Object array, boolean writes, boolean deep) {
        if (deep && array instanceof Object[]) {
            forEachReached(array, ForeignUse.of(writes, true));
        } else {
            prepareFor(array, ForeignUse.of(writes, false));
        }
    }

    private static void forEachReached(Object root, ForeignUse use) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (ArrayDeque<Object> left = new ArrayDeque<>(List.of(root)); !left.isEmpty(); ) {
            Object array = left.remove();
            prepareFor(array, use);
            if (array instanceof Object[] elements && seen.add(array)) {
                for (Object element : elements) {
                    if (element != null && element.getClass().isArray()) {
                        left.add(element);
                    }
                }
            }
        }
    }

    /** @param use {@code NONE} for a read during one call */
    private static void prepareFor(@Nullable Object array, ForeignUse use) {
        SharedArray shared = find(array);
        if (shared instanceof PrimitiveArray && use == ForeignUse.NONE) {
            read(shared, 0, shared.length);
        } else if (shared != null) {
            // Only a kept array of references has its rows in the Java array.
            ForeignUse wanted = use.and(ForeignUse.READS);
            if (shared.foreign.and(wanted) != shared.foreign) {
                synchronized (shared.node) {
                    shared.arrays.keep(shared, wanted);
                }
            }
            shared.arrays.memory.finish();
            Reference.reachabilityFence(array);
        } else if (use != ForeignUse.NONE && array != null && array.getClass().isArray()) {
            rememberKept(array, use);
        }
    }

    private static void rememberKept(Object array, ForeignUse use) {
        synchronized (NodeArrays.KEPT_BEFORE) {
            NodeArrays.EarlierUse earlier = NodeArrays.KEPT_BEFORE.get(array);
            if (earlier == null) {
                earlier = new NodeArrays.EarlierUse();
                NodeArrays.KEPT_BEFORE.put(array, earlier);
            }
            earlier.use = earlier.use.and(use);
        }
    }
}
