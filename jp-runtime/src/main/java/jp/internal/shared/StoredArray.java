package jp.internal.shared;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import jp.internal.cluster.Job;
import jp.internal.shared.protocol.ArrayName;
import org.jspecify.annotations.Nullable;

/** A shared array as a checkpoint saves and restores it: with no block fetched and no row allocated. The program must stand still. */
@SuppressWarnings("ReachabilityFenceUsage") // After a failure, nothing needs the arrays to have stayed.
public record StoredArray(SharedArray shared) {
    /**
     * Elements whose home is this node.
     *
     * @param blank whether nobody has written them
     * @param primitives the whole Java array, if it is one of primitives and the range is not blank
     */
    public record Range(
            int from, int count, boolean blank, @Nullable Object primitives) {}

    /** Gives null for whatever is not a shared array. */
    public static @Nullable StoredArray of(Object value) {
        boolean possible = value.getClass().isArray() && ArrayReferences.isInUse();
        SharedArray shared = possible ? ArrayReferences.findAmongStoredRows(value) : null;
        return shared == null ? null : new StoredArray(shared);
    }

    /** Gives null if this node has never heard of the array. */
    public static @Nullable StoredArray withId(Job job, long id) {
        return job.memory() instanceof SharedMemory memory && memory.node.find(id) instanceof SharedArray shared
                ? new StoredArray(shared)
                : null;
    }

    /** Shares a Java array, to which the caller must hold on. */
    public static StoredArray share(Job job, Object array, String site) {
        SharedArrays.share(SharedMemory.of(job), array, site);
        return new StoredArray(requireNonNull(ArrayChecks.find(array)));
    }

    /** Whether {@link #blank} can be used. Otherwise every array needs its Java array from the start. */
    public static boolean canBeBlank(Job job) {
        return job.nodeCount() > 1 && SharedMemory.of(job).arrays.checked;
    }

    /** Makes an array that is allocated where it is first used. */
    public static StoredArray blank(Job job, Class<?> type, int length, String site) {
        NodeArrays arrays = SharedMemory.of(job).arrays;
        synchronized (arrays.node) {
            return new StoredArray(arrays.create(type, new int[] {length}, arrays.site(site)));
        }
    }

    /** Takes what {@link #publish} gave on another node. */
    public static StoredArray named(Job job, long id, Class<?> type, int length, String site) {
        NodeArrays arrays = SharedMemory.of(job).arrays;
        synchronized (arrays.node) {
            return new StoredArray(arrays.named(new ArrayName(id, type, length, site)));
        }
    }

    /** Zero if the array has never left this node. */
    public long id() {
        synchronized (shared.node) {
            return shared.id();
        }
    }

    public Class<?> type() {
        return shared.type;
    }

    public int length() {
        return shared.length;
    }

    public String site() {
        return shared.site.name;
    }

    /** Lets other nodes name the array, and gives its id. */
    public long publish() {
        synchronized (shared.node) {
            shared.arrays.publish(shared);
            return shared.id();
        }
    }

    /** Keeps the array from being collected, as a reference that is under way does; or undoes that. */
    public void pin(boolean pinned) {
        synchronized (shared.node) {
            shared.referencesOut += pinned ? 1 : -1;
            shared.used();
        }
    }

    /** An array without elements has one empty range. */
    public List<Range> rangesAtHome() {
        List<Range> ranges = new ArrayList<>(length() == 0 ? List.of(new Range(0, 0, true, null)) : List.of());
        synchronized (shared.node) {
            for (int first = 0, end; first < shared.blockCount(); first = end) {
                boolean home = shared.hasHomeHere(first);
                boolean blank = shared.isBlank(first);
                end = first + 1;
                while (end < shared.blockCount() && shared.hasHomeHere(end) == home && shared.isBlank(end) == blank) {
                    end++;
                }
                if (home) {
                    int from = first << shared.shift;
                    int count = (int) Math.min((long) end << shared.shift, length()) - from;
                    Object primitives = blank || shared instanceof ReferenceArray ? null : shared.elements();
                    ranges.add(new Range(from, count, blank, primitives));
                }
            }
        }
        return ranges;
    }

    /** The elements of an array of references. A row may come as a {@code StoredArray}. */
    public @Nullable Object[] references(Range range) {
        ReferenceArray array = (ReferenceArray) shared;
        array.unpack();
        @Nullable Object[] values = new Object[range.count];
        synchronized (shared.node) {
            System.arraycopy(array.id() == 0 ? array.elements() : array.slots(), range.from, values, 0, range.count);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] instanceof SharedArray row ? new StoredArray(row) : values[i];
        }
        return values;
    }

    /** Gives the Java array, for the program. */
    public Object handOut() {
        Object array = shared.handOut();
        shared.arrays.memory.finish();
        return array;
    }

    /** Stores in an array of references. A row may come as a {@code StoredArray}. */
    public void store(int index, @Nullable Object value) {
        if (value instanceof StoredArray row && shared.arrays.memory.job.nodeCount() > 1) {
            synchronized (shared.node) {
                publish();
                row.publish();
                row.shared.used();
                ((ReferenceArray) shared).store(index, row.shared);
            }
            shared.arrays.memory.finish();
        } else {
            @Nullable Object[] array = (Object[]) handOut();
            Object element = value instanceof StoredArray row ? row.handOut() : value;
            array[index] = element;
            ArrayChecks.stored(array, index, element);
        }
    }

    /** Gives an array that is in use the contents of one that nobody has written. */
    public void clear() {
        if (shared instanceof ReferenceArray) {
            for (int index = 0; index < length(); index++) {
                store(index, null);
            }
            return;
        }
        Object array = handOut();
        Object token = ArrayChecks.beforeWrite(shared, 0, length());
        Object zeros = Array.newInstance(type().getComponentType(), 4096);
        for (long from = 0; from < length(); from += 4096) {
            System.arraycopy(zeros, 0, array, (int) from, (int) Math.min(4096, length() - from));
        }
        ArrayChecks.afterWrite(token, array, 0, length());
        Reference.reachabilityFence(array);
    }
}
