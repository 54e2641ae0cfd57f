package karmi.batch.internal;

import java.util.Arrays;
import java.util.Objects;
import karmi.batch.Batch;
import karmi.reference.spi.plan.ExceptionRule;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanDriver;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/**
 * One batch, through all its flushes. What a flush leaves for the next is ordinary remote references in the batch's objects,
 * so a server has no state to free: the collection of remote objects does it.
 */
public final class BatchChain {
    private static final Object[] NO_ARGUMENTS = {};

    private final PlanCaller caller;
    private final ExceptionRules exceptionRules;
    private @Nullable PlanRecorder recorder;
    private long flushes;

    private BatchChain(PlanCaller caller, ExceptionRules exceptionRules) {
        this.caller = caller;
        this.exceptionRules = exceptionRules;
    }

    public static <B extends Batch> B start(Class<B> type, Object remoteObject, ExceptionRules exceptionRules) {
        BatchType known = typeFor(type, remoteObject);
        return type.cast(known.proxyOf(
                new BatchChain(CallerLookup.of(remoteObject), exceptionRules), new BatchOperand.Given(remoteObject)));
    }

    public static <B extends Batch> B include(Batch batch, Class<B> type, Object remoteObject) {
        BatchProxyHandler member = BatchProxyHandler.of(Objects.requireNonNull(batch, "batch"));
        if (member == null) {
            throw new IllegalArgumentException("The batch must come from Batch.create, or from a call in a batch");
        }
        return type.cast(typeFor(type, remoteObject).proxyOf(member.chain, new BatchOperand.Given(remoteObject)));
    }

    private static BatchType typeFor(Class<?> type, Object remoteObject) {
        BatchType known = BatchType.of(type);
        if (known.remote.isInstance(Objects.requireNonNull(remoteObject, "remoteObject")) && !known.isCursor) {
            return known;
        }
        String name = known.remote.getSimpleName();
        if (known.isCursor) {
            throw new IllegalArgumentException(
                    "A cursor only comes from a call that returns elements. For one " + name + ", use B" + name + ".");
        }
        throw new IllegalArgumentException(type.getSimpleName() + " needs a " + known.remote.getName() + ", but got "
                + (remoteObject instanceof Batch
                        ? "an object of a batch"
                        : "a " + remoteObject.getClass().getName())
                + ". Pass the remote object itself, with its own batch interface.");
    }

    /** Gives a future, a batch object or a cursor. */
    Object record(BatchMethod method, BatchOperand target, @Nullable Object @Nullable [] given) {
        Object called = operandOf(target);
        @Nullable
        Object[] arguments = given == null ? NO_ARGUMENTS : method.takesObjects ? operandsOf(method, given) : given;
        PlanRecorder current = recorder;
        if (current == null) {
            current = new PlanRecorder(new FlushResults(flushes), caller, exceptionRules);
            recorder = current;
        }
        RecordedResult result = current.add(method, called, arguments);
        if (method.returnsFuture) {
            return current.futureOf(result);
        }
        return BatchType.of(method.returned).proxyOf(this, method.returnsCursor ? new CursorResult(result) : result);
    }

    /** A slot of the round that is being recorded, or else the value or failure that is known already. */
    private @Nullable Object operandOf(BatchOperand source) {
        if (!(source instanceof PendingResult pending)) {
            return ((BatchOperand.Given) source).remoteObject();
        }
        if (recorder != null && pending.round == recorder.round) {
            return pending;
        }
        if (pending.round.flushes != flushes) {
            throw new IllegalStateException(
                    "The object from " + pending.method
                            + " belongs to a batch that flush() has ended. To go on using it, call flushAndContinue() instead.");
        }
        return pending.outcome();
    }

    /** The values are copied now, as a single call would, so the program may change them before the flush. */
    private @Nullable Object[] operandsOf(BatchMethod method, @Nullable Object[] given) {
        @Nullable Object[] operands = new Object[given.length];
        for (int i = 0; i < given.length; i++) {
            if (given[i] instanceof RecordedFuture future) {
                throw future.asArgument();
            }
            BatchProxyHandler member = BatchProxyHandler.of(given[i]);
            if (member != null && member.chain != this) {
                throw new IllegalArgumentException("Argument " + (i + 1) + " of " + method
                        + " belongs to another batch. Get it from a call in this batch, or bring its remote object in with"
                        + " Batch.include.");
            }
            Object operand = member != null ? operandOf(member.source) : given[i];
            boolean travels = !(operand instanceof PendingResult || operand instanceof StepFailure);
            operands[i] = travels ? null : operand;
            given[i] = travels ? operand : null;
        }
        try {
            caller.copyArguments(method.remote, given);
        } catch (Exception uncopyable) {
            Arrays.fill(given, new StepFailure(uncopyable, ExceptionRule.Action.BREAK));
        }
        for (int i = 0; i < given.length; i++) {
            operands[i] = operands[i] != null ? operands[i] : given[i];
        }
        return operands;
    }

    void flush(boolean chained) throws Throwable {
        PlanRecorder full = recorder;
        recorder = null;
        flushes += chained ? 0 : 1;
        if (full != null) {
            PlanDriver driver = full.finish(chained);
            try {
                driver.run();
            } finally {
                full.complete(driver.results());
            }
        }
    }
}
