package jp.internal.objects;

import java.util.concurrent.CompletableFuture;
import jp.gen.Calls;
import jp.internal.inspect.CopiedClasses;
import jp.internal.job.Job;
import jp.internal.values.Futures;
import jp.internal.values.ProgramClasses;
import jp.lang.RemoteError;
import karmi.reference.Dispatcher;
import karmi.reference.Skeleton;
import karmi.reference.internal.Guarded;
import karmi.reference.internal.Lender;
import karmi.reference.internal.plan.Plan;
import karmi.reference.internal.plan.PlanSkeleton;
import karmi.reference.internal.runs.ChunkSkeleton;
import karmi.reference.internal.runs.RunSkeleton;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.serial.internal.constants.Constants;

/** What the job's endpoint needs to know about remote classes. */
public final class ObjectSpace implements Lender, Dispatcher {
    private static final ObjectSpace INSTANCE = new ObjectSpace();

    private ObjectSpace() {
        Constants.enable(new ProgramClasses());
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
        return Lambdas.isKnown(type) || Futures.isPassed(type) ? Treatment.REPLACE : Treatment.COPY;
    }

    @Override
    public Guarded target(long objectNumber) {
        Identity identity = Identities.target(objectNumber);
        Guarded timed = Sampling.ON ? Sampling.serves(identity) : null;
        return timed != null ? timed : identity;
    }

    @Override
    public Runnable lend(Object value, ValueOutput out, int borrower) {
        if (Sampling.ON) {
            Removal.beforeLending(value);
        }
        return Identities.write((Handle) value, out, borrower);
    }

    @Override
    public Object readReference(ValueInput in) {
        return Identities.read(in);
    }

    @Override
    public Object replace(Object value) {
        return value instanceof CompletableFuture<?> future ? Futures.ship(future) : Lambdas.ship(value);
    }

    @Override
    public Skeleton find(String operationName) {
        if (operationName.equals(Plan.NAME)) {
            return new PlanSkeleton(ObjectHost.INSTANCE);
        }
        if (operationName.equals(RunSkeleton.NAME)) {
            return new RunSkeleton(ObjectHost.INSTANCE);
        }
        if (operationName.equals(ChunkSkeleton.NAME)) {
            return new ChunkSkeleton(ObjectHost.INSTANCE);
        }
        int split = operationName.indexOf(Calls.SEPARATOR);
        String className = operationName.substring(0, split);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            if (className.startsWith("jp.internal.") || Companions.isBuiltIn(className)) {
                Class.forName(className, true, loader);
                Builtin builtin = Builtin.named(operationName);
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
