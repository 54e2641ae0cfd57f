package jp.internal.async;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Calls;
import jp.gen.Copies;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.objects.Builtin;
import jp.internal.objects.Guard;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectSpace;
import jp.internal.objects.Sampling;
import jp.internal.objects.Stopwatch;
import jp.internal.weight.Weights;
import karmi.reference.Skeleton;
import karmi.reference.internal.BoxingContext;
import org.jspecify.annotations.Nullable;

/** Runs a request through its method's skeleton, as that one's server context. */
final class Replay extends BoxingContext {
    private record Method(Skeleton skeleton, String label) {}

    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    /** Follows a target that has moved. The lane waits for it, and so stays in order. */
    private static final class Remote {
        static final Builtin RELAY = Builtin.of(Remote.class, Handle.class, "relay", (target, args) -> {
            Request.Kind kind =
                    new Request.Kind((Long) args.get(0), false, target, (String) args.get(1), (Boolean) args.get(2));
            Request request = new Request(kind, (long[]) args.get(3), (Object[]) args.get(4));
            Relays.hear(args.orNull(5));
            return runRelayed(request, (Integer) args.get(6));
        });
    }

    private final Request request;
    private final String label;
    private int primitivesRead;
    private int objectsRead;
    private long weight;

    private Replay(Request request, String label) {
        this.request = request;
        this.label = label;
    }

    static Outcome run(Request request) {
        Handle target = request.kind.target();
        if (Guard.enter(target) != null) {
            return relay(request);
        }
        try {
            if (Guard.ENABLED && Losses.any()) {
                Relays.awaitEnd(new Pair(request.kind));
            }
            return runInside(request);
        } finally {
            Guard.leave(target);
        }
    }

    private static Outcome relay(Request request) {
        Request.Kind kind = request.kind;
        Outcome outcome;
        try {
            outcome = Remote.RELAY.ask(
                    kind.target(),
                    Outcome.class,
                    kind.caller(),
                    kind.operation(),
                    kind.wantsResult(),
                    request.primitives,
                    request.objects,
                    Relays.news(),
                    Job.current().node());
        } catch (RuntimeException | Error e) {
            outcome = new Outcome(true, e);
            outcome.abandoned = true;
        }
        outcome.moved = kind.target();
        return outcome;
    }

    private static Outcome runRelayed(Request request, int sender) {
        Pair pair = new Pair(request.kind);
        if (!Relays.enter(pair, sender)) {
            return Failure.notRun(Objects.requireNonNull(Losses.obituaryOf(sender)), null)
                    .outcomeOf(request.kind.operation());
        }
        try {
            return runInside(request);
        } finally {
            Relays.leave(pair);
        }
    }

    private static Outcome runInside(Request request) {
        Stopwatch stopwatch = Sampling.ON ? Sampling.runsAsync(request.kind.target()) : null;
        if (stopwatch == null) {
            return dispatch(request);
        }
        stopwatch.start();
        Outcome outcome = dispatch(request);
        stopwatch.stop();
        return outcome;
    }

    private static Outcome dispatch(Request request) {
        try {
            Method method = METHODS.computeIfAbsent(request.kind.operation(), Replay::find);
            Replay replay = new Replay(request, method.label);
            method.skeleton.dispatch(request.kind.target(), replay);
            Outcome outcome = new Outcome(false, request.kind.wantsResult() ? replay.result : null);
            outcome.weight += replay.weight;
            return outcome;
        } catch (Throwable thrown) {
            try {
                Object[] values = {thrown};
                long before = Weights.before(values);
                values[0] = Copies.thrown(thrown);
                Outcome outcome = new Outcome(true, values[0]);
                outcome.weight += Weights.after(values, before);
                return outcome;
            } catch (RuntimeException | Error notCopied) {
                return new Outcome(true, notCopied);
            }
        }
    }

    private static Method find(String operation) {
        return new Method(Objects.requireNonNull(ObjectSpace.dispatcher().find(operation)), titleOf(operation));
    }

    /** Makes {@code Worker.solve} of {@code app.Worker#solve(I)V}. */
    static String titleOf(String operation) {
        String method = operation.substring(0, operation.indexOf('('));
        return method.substring(method.lastIndexOf('.') + 1)
                .replace(Calls.SEPARATOR, '.')
                .replace('$', '.');
    }

    private long next() {
        return request.primitives[primitivesRead++];
    }

    @Override
    public void closeReceiveCall() {}

    @Override
    public @Nullable Object readObject() {
        return request.objects[objectsRead++];
    }

    /** The copy is made now, before the object's next call can change the value. */
    @Override
    public void writeObject(@Nullable Object value) {
        if (request.kind.wantsResult()) {
            @Nullable Object[] values = {value};
            long before = Weights.before(values);
            result = Copies.result(value, label);
            values[0] = result;
            weight = Weights.after(values, before);
        }
    }

    @Override
    public boolean readBoolean() {
        return next() != 0;
    }

    @Override
    public byte readByte() {
        return (byte) next();
    }

    @Override
    public short readShort() {
        return (short) next();
    }

    @Override
    public char readChar() {
        return (char) next();
    }

    @Override
    public int readInt() {
        return (int) next();
    }

    @Override
    public long readLong() {
        return next();
    }

    @Override
    public float readFloat() {
        return Float.intBitsToFloat((int) next());
    }

    @Override
    public double readDouble() {
        return Double.longBitsToDouble(next());
    }
}
