package jp.internal.async;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.OutcomeBacklog;
import org.jspecify.annotations.Nullable;

/** The caller's record of a call, and its future. */
final class PendingCall<R extends @Nullable Object> extends CompletableFuture<R> {
    final AsyncCaller caller;
    final long weight;
    final String operation;

    StickyRoutes.@Nullable Route route;

    /** Written before the future completes. */
    private @Nullable AsyncOutcome outcome;

    PendingCall(AsyncCaller caller, long weight, String operation) {
        this.caller = caller;
        this.weight = weight;
        this.operation = operation;
    }

    /** The future of a call that holds no budget, since it was never started. */
    static <R extends @Nullable Object> PendingCall<R> refused(
            AsyncCaller caller, String operation, AsyncFailure failure) {
        PendingCall<R> pending = new PendingCall<>(caller, 0, operation);
        pending.outcome = failure.outcomeOf(operation);
        pending.completeExceptionally(failure.errorOf(operation));
        return pending;
    }

    /** Takes the outcome, once. The future is completed on another thread, since its callbacks may block. */
    void end(AsyncOutcome outcome) {
        this.outcome = outcome;
        leaveRoute();
        OutcomeBacklog.UNPUBLISHED.add(outcome);
        FutureCompleter.of(caller.daemon).add(this);
        StartedCallBudget.release(caller, weight);
    }

    void fail(AsyncFailure failure) {
        end(failure.outcomeOf(operation));
    }

    /** Undoes the start of a call that no queue has taken. */
    void withdraw() {
        leaveRoute();
        StartedCallBudget.release(caller, weight);
    }

    private void leaveRoute() {
        if (route != null) {
            StickyRoutes.leave(route);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It would only repeat this one.
    void ifAbandoned(Consumer<Throwable> action) {
        handle((result, error) -> {
            if (error != null && outcome != null && outcome.abandoned) {
                action.accept(error);
            }
            return null;
        });
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The result is that of the method which the typed lambda called.
    void publish() {
        AsyncOutcome ended = Objects.requireNonNull(outcome);
        OutcomeBacklog.UNPUBLISHED.remove(ended);
        if (ended.failed) {
            completeExceptionally((Throwable) ended.value);
        } else {
            complete((R) ended.value);
        }
    }
}
