package jp.internal.async;

import java.util.Objects;
import jp.gen.Copies;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.SealedValues;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RuntimeOperation;
import jp.internal.objects.SkeletonLookup;
import jp.internal.placement.adaptive.CallCpuTimer;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.weight.ValueWeights;
import karmi.reference.Skeleton;
import karmi.reference.spi.MemoryContext;
import org.jspecify.annotations.Nullable;

/** Runs a request through its method's skeleton, as that one's server context. */
final class RequestRunner extends MemoryContext {
    record Method(Skeleton skeleton, String label) {}

    /** Follows a target that has moved. The queue waits for it, and so stays in order. */
    private static final class Remote {
        static final RuntimeOperation RELAY =
                RuntimeOperation.of(Remote.class, Handle.class, "relay", (target, args) -> {
                    AsyncRequest.Kind kind = new AsyncRequest.Kind(
                            (Long) args.get(0), false, target, (String) args.get(1), (Boolean) args.get(2));
                    AsyncRequest request = new AsyncRequest(kind, (long[]) args.get(3), (Object[]) args.get(4));
                    AsyncNode here = AsyncNode.of(args.job());
                    here.relayed.hear(args.orNull(5));
                    return runRelayed(here, request, (Integer) args.get(6));
                });
    }

    private final AsyncRequest request;
    private final String label;
    private long weight;

    private RequestRunner(AsyncRequest request, String label) {
        this.request = request;
        this.label = label;
        takeFrom(request.primitives, request.objects);
    }

    static AsyncOutcome run(AsyncNode here, AsyncRequest request) {
        if (request.objects.length == 1 && request.objects[0] instanceof SealedValues sealed) {
            return runSealed(here, request, sealed);
        }
        Handle target = request.kind.target();
        if (ObjectGuard.enter(target) != null) {
            return relay(here, request);
        }
        try {
            if (ObjectGuard.ENABLED && here.job.deadNodes().any()) {
                here.relayed.awaitEnd(new CallerAndTarget(request.kind));
            }
            return runInside(here, request);
        } finally {
            ObjectGuard.leave(target);
        }
    }

    private static AsyncOutcome runSealed(AsyncNode here, AsyncRequest request, SealedValues arguments) {
        AsyncRequest opened;
        try {
            opened = request.with(arguments.open(here.job));
        } catch (RuntimeException | Error e) {
            return BatchDelivery.lostArgument(BatchDelivery.BadValue.orOther(here.job.node(), "read", e), false)
                    .outcomeOf(request.kind.operation());
        }
        return run(here, opened);
    }

    private static AsyncOutcome relay(AsyncNode here, AsyncRequest request) {
        AsyncRequest.Kind kind = request.kind;
        AsyncOutcome outcome;
        try {
            outcome = Remote.RELAY.ask(
                    kind.target(),
                    AsyncOutcome.class,
                    kind.caller(),
                    kind.operation(),
                    kind.wantsResult(),
                    request.primitives,
                    request.objects,
                    here.relayed.news(),
                    here.job.node());
        } catch (RuntimeException | Error e) {
            outcome = new AsyncOutcome(true, e);
            outcome.abandoned = true;
        }
        outcome.moved = kind.target();
        return outcome;
    }

    private static AsyncOutcome runRelayed(AsyncNode here, AsyncRequest request, int sender) {
        CallerAndTarget pair = new CallerAndTarget(request.kind);
        if (!here.relayed.enter(pair, sender)) {
            return AsyncFailure.notRun(
                            Objects.requireNonNull(here.job.deadNodes().deathReasonOf(sender)), null)
                    .outcomeOf(request.kind.operation());
        }
        try {
            return runInside(here, request);
        } finally {
            here.relayed.leave(pair);
        }
    }

    private static AsyncOutcome runInside(AsyncNode here, AsyncRequest request) {
        CallCpuTimer timer = CallSampling.ON ? CallSampling.runsAsync(request.kind.target()) : null;
        if (timer == null) {
            return dispatch(here, request);
        }
        timer.start();
        AsyncOutcome outcome = dispatch(here, request);
        timer.stop();
        return outcome;
    }

    private static AsyncOutcome dispatch(AsyncNode here, AsyncRequest request) {
        try {
            Method method = methodOf(here, request.kind.operation());
            RequestRunner runner = new RequestRunner(request, method.label);
            runner.dispatch(method.skeleton, request.kind.target(), null);
            AsyncOutcome outcome = new AsyncOutcome(false, request.kind.wantsResult() ? runner.result() : null);
            outcome.weight += runner.weight;
            return outcome;
        } catch (Throwable thrown) {
            try {
                Object[] values = {thrown};
                long before = ValueWeights.before(values);
                values[0] = Copies.thrown(thrown);
                AsyncOutcome outcome = new AsyncOutcome(true, values[0]);
                outcome.weight += ValueWeights.after(values, before);
                return outcome;
            } catch (RuntimeException | Error notCopied) {
                return new AsyncOutcome(true, notCopied);
            }
        }
    }

    private static Method methodOf(AsyncNode here, String operation) {
        Method known = here.methods.get(operation);
        return known != null
                ? known
                : here.methods.computeIfAbsent(
                        operation, name -> new Method(SkeletonLookup.find(here.job, name), AsyncFailure.titleOf(name)));
    }

    /** The copy is made now, before the object's next call can change the value. */
    @Override
    public void writeObject(@Nullable Object value) {
        if (request.kind.wantsResult()) {
            @Nullable Object[] values = {value};
            long before = ValueWeights.before(values);
            values[0] = Copies.result(value, label);
            super.writeObject(values[0]);
            weight = ValueWeights.after(values, before);
        }
    }
}
