package jp.internal.shared;

import java.util.Objects;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.shared.protocol.ArrayName;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/** Passes shared arrays by reference. The references in messages are counted, so that the collector knows of those under way. */
public final class ArrayReferences extends ArraySharing {
    private ArrayReferences() {}

    static void install() {
        use(new ArrayReferences());
    }

    @Override
    protected void keep(Object array) {
        ArrayChecks.keep(array, true, true);
    }

    @Override
    protected boolean contains(Object array) {
        return findAmongStoredRows(array) != null;
    }

    @Override
    protected boolean isReference(Object array, ObjectPolicy policy) {
        if (!contains(array)) {
            return false;
        }
        if (policy.treatmentOf(Handle.class) == ObjectPolicy.Treatment.REFERENCE) {
            return true;
        }
        // This copy leaves the job, as in an RMI call.
        ArrayChecks.readAll(array, false);
        return false;
    }

    /** As {@link ArrayChecks#find}, but it also finds a row that code without checks has stored in a shared array. */
    static @Nullable SharedArray findAmongStoredRows(Object array) {
        SharedArray shared = SharedArray.BY_ARRAY.get(array);
        // With the lock, the protocol is packing a value, and must not find new changes in the middle of that.
        if (shared == null
                && Job.current().memory() instanceof SharedMemory memory
                && memory.arrays.comparesRows()
                && !Thread.holdsLock(memory.node)) {
            synchronized (memory.node) {
                memory.arrays.compare(true);
            }
            return SharedArray.BY_ARRAY.get(array);
        }
        return shared;
    }

    /** Writes a reference, which starts with a positive id, and gives what takes it back. */
    public static Runnable write(Object array, ValueOutput out) {
        SharedArray shared = Objects.requireNonNull(SharedArray.BY_ARRAY.get(array));
        synchronized (shared.node) {
            shared.arrays.publish(shared);
            count(shared, 1);
        }
        Runnable recall = () -> count(shared, -1);
        try {
            out.writeLong(shared.id());
            out.writeObject(shared.type);
            out.writeInt(shared.length);
            out.writeObject(shared.site.name);
            return recall;
        } catch (RuntimeException | Error e) {
            recall.run();
            throw e;
        }
    }

    /** Reads the rest of a reference. */
    public static Object read(Job job, long id, ValueInput in) {
        Class<?> type = (Class<?>) Objects.requireNonNull(in.readObject());
        ArrayName name = new ArrayName(id, type, in.readInt(), (String) Objects.requireNonNull(in.readObject()));
        SharedMemory memory = SharedMemory.of(job);
        Object array;
        synchronized (memory.node) {
            SharedArray shared = memory.arrays.named(name);
            count(shared, -1);
            array = shared.handOut();
        }
        if (!memory.arrays.checked) {
            memory.finish();
        }
        return array;
    }

    private static void count(SharedArray array, int change) {
        synchronized (array.node) {
            array.referencesOut += change;
            array.used();
        }
    }
}
