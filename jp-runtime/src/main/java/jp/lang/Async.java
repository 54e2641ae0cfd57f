package jp.lang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import jp.internal.async.AsyncNode;
import jp.internal.async.GroupFutures;
import jp.internal.cluster.Job;
import org.jspecify.annotations.Nullable;

/**
 * Starts methods of remote objects without waiting for them.
 *
 * <pre>{@code
 * CompletableFuture<Double> sum = Async.call(strip, s -> s.sum(weights));
 * }</pre>
 *
 * <p>The lambda runs at once, on the caller's thread, and only names the call: its arguments are evaluated and copied
 * before the start returns. Calls to one object that one thread starts on one node run one after another, in that order;
 * all others run in parallel. A call holds none of its caller's monitors, and cancelling its future does not stop it.
 *
 * <p>A start blocks while this node's unfinished calls take a quarter of its heap. If it is interrupted then, the future
 * fails with {@link InterruptedException}, and the flag stays set. A call that is refused at one of the {@code jp.async.*}
 * limits, or whose node dies, fails with a {@link RemoteError} that says whether it can have run.
 */
public final class Async {
    /** One call of a method on the parameter, and nothing else: {@code w -> w.solve(i)} or {@code Worker::result}. */
    @FunctionalInterface
    public interface Call<T, R extends @Nullable Object> {
        R on(T target) throws Exception;
    }

    /** A {@link Call} whose result, if any, is not wanted. */
    @FunctionalInterface
    public interface Action<T> {
        void on(T target) throws Exception;
    }

    private Async() {}

    /**
     * Starts a call. The future gets a copy of its result, or what it or its arguments threw.
     *
     * @throws IllegalArgumentException if the target is not a remote object, or a {@code jp.async.*} property has a bad value
     */
    public static <T, R extends @Nullable Object> CompletableFuture<R> call(
            T target, Call<? super T, ? extends R> call) {
        Objects.requireNonNull(call, "call");
        return AsyncNode.of(Job.current()).caller().start(target, call::on, true);
    }

    /** As {@link #call}, without a result. */
    public static <T> CompletableFuture<@Nullable Void> run(T target, Action<? super T> action) {
        return AsyncNode.of(Job.current())
                .caller()
                .<T, @Nullable Void>start(target, Objects.requireNonNull(action, "action"), false);
    }

    /**
     * Starts a call on each member of a group, and gathers the results in the group's order. The future completes once all
     * calls have ended; if any failed, it fails with one of their exceptions. It fails at once if a call is refused or its node
     * dies, since the others may be waiting for that one.
     */
    public static <T, R extends @Nullable Object> CompletableFuture<List<R>> callAll(
            Collection<? extends T> group, Call<? super T, ? extends R> call) {
        Objects.requireNonNull(call, "call");
        List<CompletableFuture<R>> futures =
                AsyncNode.of(Job.current()).caller().<T, R>startAll(group, call::on, true);
        return GroupFutures.allOf(futures).thenApply(done -> {
            List<R> results = new ArrayList<>(futures.size());
            futures.forEach(future -> results.add(future.join()));
            return results;
        });
    }

    /** As {@link #callAll}, without results. */
    public static <T> CompletableFuture<@Nullable Void> runAll(
            Collection<? extends T> group, Action<? super T> action) {
        Objects.requireNonNull(action, "action");
        return GroupFutures.allOf(
                AsyncNode.of(Job.current()).caller().<T, @Nullable Void>startAll(group, action, false));
    }

    /** As {@link #callAll}, and folds the results on this node in the group's order, so rounding is the same each time. */
    public static <T, R extends @Nullable Object, S extends @Nullable Object> CompletableFuture<S> reduce(
            Collection<? extends T> group, Call<? super T, R> call, S initial, BiFunction<S, ? super R, S> fold) {
        Objects.requireNonNull(fold, "fold");
        return Async.<T, R>callAll(group, call).thenApply(results -> {
            S total = initial;
            for (R result : results) {
                total = fold.apply(total, result);
            }
            return total;
        });
    }
}
