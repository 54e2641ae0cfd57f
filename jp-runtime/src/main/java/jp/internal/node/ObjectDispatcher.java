package jp.internal.node;

import java.util.Objects;
import jp.internal.aggregation.ObjectRunHost;
import jp.internal.cluster.Job;
import jp.internal.collection.DistributedCollector;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.SkeletonLookup;
import jp.internal.placement.adaptive.AdaptiveMove;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.shared.ArrayReferences;
import jp.internal.tree.Broadcast;
import jp.internal.values.CopyPolicy;
import jp.lang.RemoteError;
import karmi.reference.Dispatcher;
import karmi.reference.Skeleton;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.LendingPolicy;
import karmi.reference.spi.aggregation.MultiCallOperations;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** What the job's endpoint needs to know about remote classes. */
final class ObjectDispatcher implements LendingPolicy, Dispatcher {
    private final ObjectPolicy copying = CopyPolicy.INSTANCE;

    /** Set before the first call, but after the endpoint, whose addresses the job is made from. */
    private volatile @Nullable RemoteObjectTable table;

    /** Serves this node from now on, and gives its table a collector. */
    void join(Job job) {
        RemoteObjectTable joined = RemoteObjectTable.of(job);
        joined.beforeFirstEntry(new Runnable() {
            @Override
            public void run() {
                DistributedCollector.of(job);
            }
        });
        if (job.keepsGoing()) {
            ObjectLocator.searchWith(job, (question, argument) -> Broadcast.gather(job, question, argument));
        }
        table = joined;
    }

    private RemoteObjectTable table() {
        return Objects.requireNonNull(table, "This node has not joined its job");
    }

    Job job() {
        return table().job();
    }

    /** Gives the exception that a program sees when serving a call failed outside the program's own code. */
    Throwable translate(Throwable failure) {
        String where = "A call failed on node " + job().node() + ": ";
        return failure instanceof CopyException copy
                ? new RemoteError(where + copy.describe("result"), copy.getCause())
                : new RemoteError(where + failure.getMessage(), failure.getCause());
    }

    @Override
    public GuardedTarget target(long objectNumber) {
        ObjectEntry entry = table().target(objectNumber);
        GuardedTarget timed = CallSampling.ON ? CallSampling.serves(entry) : null;
        return timed != null ? timed : entry;
    }

    @Override
    public Runnable lend(Object value, ValueOutput out, int borrower) {
        if (value.getClass().isArray()) {
            return ArrayReferences.write(value, out);
        }
        if (CallSampling.ON) {
            AdaptiveMove.beforeLending(value);
        }
        Handle object = (Handle) value;
        if (Handles.entryOrNull(object) == null) {
            DistributedCollector.of(job()).beforeExport();
        }
        return table().write(object, out, borrower);
    }

    @Override
    public Object readReference(ValueInput in) {
        long id = in.readLong();
        return id > 0 ? ArrayReferences.read(job(), id, in) : table().read(id, in);
    }

    @Override
    public Skeleton find(String operationName) {
        if (MultiCallOperations.contains(operationName)) {
            return MultiCallOperations.skeletonOf(operationName, ObjectRunHost.of(job()));
        }
        return SkeletonLookup.find(job(), operationName);
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        return copying.treatmentOf(type);
    }

    @Override
    public Object replace(Object value) {
        return copying.replace(value);
    }
}
