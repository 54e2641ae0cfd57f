package jp.internal.async;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jp.internal.async.outcome.StartRefusedException;
import jp.internal.objects.Handle;
import jp.internal.objects.StandIns;
import jp.internal.values.CopyPolicy;
import jp.internal.weight.ValueWeights;
import jp.lang.Async;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.serial.Copier;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Turns a lambda into a request. The lambda is given a stand-in whose way leads here, so the method's stub writes its
 * arguments to this context, and reads a result that nobody uses.
 */
final class AsyncCallRecorder extends RecordedArguments implements RemoteReference, InvocationContext {
    /** What {@code jpc} refuses in a lambda, found in other code. */
    static final class Misuse extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        Misuse() {
            super(
                    "An asynchronous call must be exactly one call of a method that a remote class of the program declares");
        }
    }

    /** A start that was refused, or interrupted while it waited for room. */
    static final class NotStarted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final String operation;

        NotStarted(String operation, Exception cause) {
            super(null, cause, false, false);
            this.operation = operation;
        }
    }

    /** One lambda's run. They nest if an argument starts a call of its own. */
    private static final class Take {
        final Handle target;
        final boolean wantsResult;

        @Nullable
        String operation;

        @Nullable
        AsyncRequest request;

        /** What the call has of the budget. */
        long taken;

        Take(Handle target, boolean wantsResult) {
            this.target = target;
            this.wantsResult = wantsResult;
        }
    }

    /** What it throws goes through the stub, which names the parameter. */
    private static final Copier COPIER = new Copier(CopyPolicy.INSTANCE);

    private final AsyncCaller caller;
    private final Map<Class<?>, Object> standIns = new HashMap<>(4);
    private @Nullable Take take;

    AsyncCallRecorder(AsyncCaller caller) {
        this.caller = caller;
    }

    /** The request has its weight of the {@link StartedCallBudget}. */
    @SuppressWarnings("unchecked") // The stand-in has the target's class.
    <T> AsyncRequest record(T target, Async.Action<? super T> call, boolean wantsResult) throws Exception {
        Object standIn = standIns.get(target.getClass());
        if (standIn == null) {
            standIn = StandIns.leadingTo(this, target.getClass());
            standIns.put(target.getClass(), standIn);
        }
        Take outer = take;
        Take current = new Take((Handle) target, wantsResult);
        take = current;
        try {
            call.on((T) standIn);
            if (current.request == null) {
                throw new Misuse();
            }
            return current.request;
        } catch (Exception | Error e) {
            if (current.taken > 0) {
                caller.here.budget.release(caller, current.taken);
            }
            throw e;
        } finally {
            take = outer;
        }
    }

    @Override
    public InvocationContext getContext(Operation operation) {
        // Only a method's name ends in a descriptor and has no space, unlike a path's or one of the runtime's.
        String name = operation.name();
        if (take == null
                || take.operation != null
                || name.indexOf('(') < 0
                || name.indexOf(' ') >= 0
                || DefaultMethods.isCalling(take.target.getClass())) {
            throw new Misuse();
        }
        take.operation = name;
        return this;
    }

    @Override
    public void closeSendCall() {
        Take current = Objects.requireNonNull(take);
        AsyncRequest.Kind kind = new AsyncRequest.Kind(
                caller.name,
                caller.daemon,
                current.target,
                Objects.requireNonNull(current.operation),
                current.wantsResult);
        AsyncRequest request = new AsyncRequest(kind, takePrimitives(), takeObjects());
        // The room comes before the copy, or each thread that waits for room would hold one.
        long known = request.weight + ValueWeights.atLeast(request.objects);
        long deposit = ValueWeights.hasGraph(request.objects) ? StartedCallBudget.DEPOSIT : 0;
        try {
            caller.here.budget.acquire(caller, current.target, known, deposit);
        } catch (InterruptedException | StartRefusedException e) {
            throw new NotStarted(kind.operation(), e);
        }
        current.taken = known + deposit;
        if (request.objects.length > 0) {
            long before = ValueWeights.before(request.objects);
            COPIER.copyAll(request.objects);
            request.weight += ValueWeights.after(request.objects, before);
            caller.here.budget.adjust(caller, request.weight - current.taken);
            current.taken = request.weight;
        }
        current.request = request;
    }

    @Override
    public void openSendCall() {}

    @Override
    public boolean openReceiveResult() {
        return true;
    }

    @Override
    public Throwable readException() {
        throw new IllegalStateException("A recorded call throws nothing");
    }

    @Override
    public void closeReceiveResult() {}

    @Override
    public void abandon() {
        takePrimitives();
        takeObjects();
    }

    @Override
    public Peer peer() {
        throw new Misuse();
    }

    @Override
    public long objectNumber() {
        throw new Misuse();
    }
}
