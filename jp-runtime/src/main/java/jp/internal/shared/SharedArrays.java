package jp.internal.shared;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.Supplier;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** Makes arrays shared. */
public final class SharedArrays {
    /** Stands for a shared array in {@code synchronized}, on the node that made the array. */
    static final class ArrayMonitor extends RemoteObject implements Resident {
        static final RuntimeOperation OF_ARRAY = RuntimeOperation.ofStatic(ArrayMonitor.class, "ofArray", args -> {
            return monitorOf((SharedArray)
                    Objects.requireNonNull(SharedMemory.of(args.job()).node.find((Long) args.get(0))));
        });
    }

    private SharedArrays() {}

    /** Shares an array, with the arrays that it holds. Any other value that a shared variable may hold is left alone. */
    public static void share(@Nullable Object value, String site) {
        if (value == null || !value.getClass().isArray()) {
            NodeArrays.checkValue(value, site);
        } else if (ArrayChecks.find(value) == null) {
            SharedMemory memory = SharedMemory.of(Job.current());
            memory.collector.collectIfDue();
            share(memory, value, site);
        }
    }

    static void share(SharedMemory memory, Object array, String site) {
        synchronized (memory.node) {
            memory.arrays.share(array, memory.arrays.site(site));
        }
        memory.finish();
    }

    /** Makes a shared array whose home stays on this node, whoever writes it. */
    public static @Nullable Object[] newResident(Job job, int length, String site) {
        SharedMemory memory = SharedMemory.of(job);
        @Nullable Object[] array = new Object[length];
        share(memory, array, site);
        synchronized (memory.node) {
            Objects.requireNonNull(ArrayChecks.find(array)).keepsHomes = true;
        }
        return array;
    }

    /** Makes a shared array of arrays, whose rows are allocated where they are used. */
    public static Object newArray(Class<?> type, int[] dimensions, String site) {
        return newArray(SharedMemory.of(Job.current()), type, dimensions, site);
    }

    static Object newArray(SharedMemory memory, Class<?> type, int[] dimensions, String site) {
        Class<?> element = type;
        for (int length : dimensions) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
            element = element.getComponentType();
        }
        memory.collector.collectIfDue();
        Object array;
        if (dimensions.length == 1 || memory.job.nodeCount() == 1 || !memory.arrays.checked) {
            array = allocate(memory, element, dimensions);
            share(memory, array, site);
            return array;
        }
        synchronized (memory.node) {
            return memory.arrays
                    .create(type, dimensions, memory.arrays.site(site))
                    .handOut();
        }
    }

    private static Object allocate(SharedMemory memory, Class<?> element, int[] dimensions) {
        try {
            return Array.newInstance(element, dimensions);
        } catch (OutOfMemoryError e) {
            memory.collector.collect();
            return Array.newInstance(element, dimensions);
        }
    }

    /** The remote object whose monitor stands for that of a shared array, or null for any other value. */
    public static @Nullable RemoteObject monitorOf(@Nullable Object array) {
        SharedArray shared =
                array != null && array.getClass().isArray() ? ArrayReferences.findAmongStoredRows(array) : null;
        try {
            return shared == null ? null : monitorOf(shared);
        } finally {
            Reference.reachabilityFence(array);
        }
    }

    private static RemoteObject monitorOf(SharedArray array) {
        RemoteObject monitor = array.monitor;
        if (monitor != null) {
            return monitor;
        }
        Job job = array.arrays.memory.job;
        RemoteObject found = array.creator() == job.node()
                ? new ArrayMonitor()
                : ArrayMonitor.OF_ARRAY.askNode(job, array.creator(), RemoteObject.class, array.id());
        synchronized (array.node) {
            monitor = array.monitor;
            if (monitor == null) {
                array.monitor = found;
            }
            return monitor != null ? monitor : found;
        }
    }

    /** Runs the part of a static initializer that makes calls for its shared variables, and initializes no class that those do not need. */
    public static <T> T inInitializer(Job job, Supplier<T> code) {
        return SharedMemory.of(job).unpacker.deferring(code);
    }

    /**
     * Sets the variables to the elements of a shared array, and keeps the two equal from then on: the variables are compared
     * at each release, and set when another node's write arrives. An array that is found in one becomes shared.
     */
    public static void mirror(@Nullable Object[] sharedArray, Mirror variables) {
        ReferenceArray array = (ReferenceArray) Objects.requireNonNull(ArrayChecks.find(sharedArray));
        ArrayChecks.keep(sharedArray, true, false);
        array.unpack();
        synchronized (array.node) {
            array.mirrorIn(variables);
            array.arrays.prune();
        }
    }
}
