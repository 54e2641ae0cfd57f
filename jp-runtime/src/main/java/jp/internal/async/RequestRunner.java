package jp.internal.async;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Copies;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.cluster.Job;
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
    private record Method(Skeleton skeleton, String label) {}

    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    /** Follows a target that has moved. The queue waits for it, and so stays in order. */
    private static final class Remote {
        static final RuntimeOperation RELAY =
                RuntimeOperation.of(Remote.class, Handle.class, "relay", (target, args) -> {
                    AsyncRequest.Kind kind = new AsyncRequest.Kind(
                            (Long) args.get(0), false, target, (String) args.get(1), (Boolean) args.get(2));
                    AsyncRequest request = new AsyncRequest(kind, (long[]) args.get(3), (Object[]) args.get(4));
                    RelayedCalls.hear(args.orNull(5));
                    return runRelayed(request, (Integer) args.get(6));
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

    static AsyncOutcome run(AsyncRequest request) {
        Handle target = request.kind.target();
        if (ObjectGuard.enter(target) != null) {
            return relay(request);
        }
        try {
            if (ObjectGuard.ENABLED && Job.current().deadNodes().any()) {
                RelayedCalls.awaitEnd(new CallerAndTarget(request.kind));
            }
            return runInside(request);
        } finally {
            ObjectGuard.leave(target);
        }
    }

    private static AsyncOutcome relay(AsyncRequest request) {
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
                    RelayedCalls.news(),
                    Job.current().node());
        } catch (RuntimeException | Error e) {
            outcome = new AsyncOutcome(true, e);
            outcome.abandoned = true;
        }
        outcome.moved = kind.target();
        return outcome;
    }

    private static AsyncOutcome runRelayed(AsyncRequest request, int sender) {
        CallerAndTarget pair = new CallerAndTarget(request.kind);
        if (!RelayedCalls.enter(pair, sender)) {
            return AsyncFailure.notRun(
                            Objects.requireNonNull(Job.current().deadNodes().deathReasonOf(sender)), null)
                    .outcomeOf(request.kind.operation());
        }
        try {
            return runInside(request);
        } finally {
            RelayedCalls.leave(pair);
        }
    }

    private static AsyncOutcome runInside(AsyncRequest request) {
        CallCpuTimer timer = CallSampling.ON ? CallSampling.runsAsync(request.kind.target()) : null;
        if (timer == null) {
            return dispatch(request);
        }
        timer.start();
        AsyncOutcome outcome = dispatch(request);
        timer.stop();
        return outcome;
    }

    private static AsyncOutcome dispatch(AsyncRequest request) {
        try {
            Method method = METHODS.computeIfAbsent(request.kind.operation(), RequestRunner::find);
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

    private static Method find(String operation) {
        return new Method(SkeletonLookup.find(Job.current(), operation), AsyncFailure.titleOf(operation));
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
