package jp.internal.node;

import java.util.concurrent.CompletableFuture;
import jp.gen.Calls;
import jp.internal.aggregation.ObjectRunHost;
import jp.internal.cluster.Job;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.placement.adaptive.AdaptiveMove;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.values.CopiedClasses;
import jp.internal.values.FutureCopies;
import jp.internal.values.LambdaCopies;
import jp.internal.values.ProgramClasses;
import jp.lang.RemoteError;
import karmi.reference.Dispatcher;
import karmi.reference.Skeleton;
import karmi.reference.internal.aggregation.ChunkSkeleton;
import karmi.reference.internal.aggregation.RunSkeleton;
import karmi.reference.internal.plan.PlanSkeleton;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.LendingPolicy;
import karmi.reference.spi.plan.CallPlan;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.serial.internal.constants.ConstantRegistry;

/** What the job's endpoint needs to know about remote classes. */
public final class ObjectDispatcher implements LendingPolicy, Dispatcher {
    private static final ObjectDispatcher INSTANCE = new ObjectDispatcher();

    private ObjectDispatcher() {
        ConstantRegistry.enable(new ProgramClasses());
    }

    public static ObjectPolicy policy() {
        return INSTANCE;
    }

    public static Dispatcher dispatcher() {
        return INSTANCE;
    }

    /** Gives the exception that a program sees when serving a call failed outside the program's own code. */
    public static Throwable translate(Throwable failure) {
        String where = "A call failed on node " + Job.current().node() + ": ";
        return failure instanceof CopyException copy
                ? new RemoteError(where + copy.describe("result"), copy.getCause())
                : new RemoteError(where + failure.getMessage(), failure.getCause());
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (Handle.class.isAssignableFrom(type)) {
            return Treatment.REFERENCE;
        }
        CopiedClasses.add(type);
        return LambdaCopies.isKnown(type) || FutureCopies.isPassed(type) ? Treatment.REPLACE : Treatment.COPY;
    }

    @Override
    public GuardedTarget target(long objectNumber) {
        ObjectEntry identity = RemoteObjectTable.target(objectNumber);
        GuardedTarget timed = CallSampling.ON ? CallSampling.serves(identity) : null;
        return timed != null ? timed : identity;
    }

    @Override
    public Runnable lend(Object value, ValueOutput out, int borrower) {
        if (CallSampling.ON) {
            AdaptiveMove.beforeLending(value);
        }
        return RemoteObjectTable.write((Handle) value, out, borrower);
    }

    @Override
    public Object readReference(ValueInput in) {
        return RemoteObjectTable.read(in);
    }

    @Override
    public Object replace(Object value) {
        return value instanceof CompletableFuture<?> future ? FutureCopies.ship(future) : LambdaCopies.ship(value);
    }

    @Override
    public Skeleton find(String operationName) {
        if (operationName.equals(CallPlan.NAME)) {
            return new PlanSkeleton(ObjectRunHost.INSTANCE);
        }
        if (operationName.equals(RunSkeleton.NAME)) {
            return new RunSkeleton(ObjectRunHost.INSTANCE);
        }
        if (operationName.equals(ChunkSkeleton.NAME)) {
            return new ChunkSkeleton(ObjectRunHost.INSTANCE);
        }
        int split = operationName.indexOf(Calls.SEPARATOR);
        String className = operationName.substring(0, split);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            if (className.startsWith("jp.internal.") || Companions.isBuiltIn(className)) {
                Class.forName(className, true, loader);
                RuntimeOperation builtin = RuntimeOperation.named(operationName);
                if (builtin != null) {
                    return builtin;
                }
            }
            return Companions.of(Class.forName(className, false, loader)).skeleton(operationName.substring(split + 1));
        } catch (ClassNotFoundException e) {
            throw new RemoteError("Node " + Job.current().node() + " has no class " + className, e);
        }
    }
}
