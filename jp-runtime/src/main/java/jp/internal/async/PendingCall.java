package jp.internal.async;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import org.jspecify.annotations.Nullable;

/** The caller's record of a call, and its future. */
public class PendingCall<R extends @Nullable Object> extends CompletableFuture<R> {
    /** The record of a node that only passes a call on. It sends the outcome back the way that the request came. */
    static final class Forwarded extends PendingCall<@Nullable Void> {
        private final int previous;
        private final long number;
        private @Nullable AsyncOutcome failed;

        private Forwarded(AsyncNode here, AsyncRequest request) {
            super(here.caller(), 0, request.kind.operation());
            previous = request.origin;
            number = request.number;
        }

        static void passOn(AsyncNode here, AsyncRequest request) {
            Forwarded pending = new Forwarded(here, request);
            request.pending = pending;
            if (request.origin == request.root) {
                request.firstNumber = request.number;
            }
            AsyncFailure failure = here.completer(true).getReady();
            failure = failure != null ? failure : here.sendDown(request);
            if (failure != null) {
                pending.end(failure.outcomeOf(pending.operation));
            }
        }

        @Override
        void end(AsyncOutcome outcome) {
            outcome.number = number;
            caller.here.senderTo(previous).add(outcome, 0);
        }

        /** This comes under one sender's lock, and so must leave it to another thread to take another's. */
        @Override
        void fail(AsyncFailure failure) {
            failed = failure.outcomeOf(operation);
            caller.here.completer(true).add(this);
        }

        @Override
        void publish() {
            end(Objects.requireNonNull(failed));
            complete(null);
        }
    }

    final AsyncCaller caller;
    final long weight;
    final String operation;

    StickyRoutes.@Nullable Route route;

    /** Whether it goes through other nodes, so that later calls on its route are held until it has ended. */
    boolean spread;

    /** Written before the future completes. */
    private @Nullable AsyncOutcome outcome;

    PendingCall(AsyncCaller caller, long weight, String operation) {
        this.caller = caller;
        this.weight = weight;
        this.operation = operation;
    }

    /** For a request to a service. It holds no budget, and its {@link #publish(AsyncOutcome)} delays the job's end. */
    protected PendingCall(AsyncNode here, String operation) {
        this(here.serviceCaller, 0, operation);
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
        caller.here.unpublished.add(outcome);
        caller.here.completer(caller.daemon).add(this);
        if (weight > 0) {
            caller.here.budget.release(caller, weight);
        }
    }

    void fail(AsyncFailure failure) {
        end(failure.outcomeOf(operation));
    }

    /** Undoes the start of a call that no queue has taken. */
    void withdraw() {
        leaveRoute();
        releaseHeld();
        caller.here.budget.release(caller, weight);
    }

    private void releaseHeld() {
        if (spread && route != null) {
            StickyRoutes routes = caller.here.routes;
            for (AsyncRequest held = routes.nextHeld(route); held != null; held = routes.nextHeld(route)) {
                AsyncFailure failure = caller.here.senderTo(route.node).add(held);
                if (failure != null) {
                    Objects.requireNonNull(held.pending).fail(failure);
                }
            }
        }
    }

    private void leaveRoute() {
        if (route != null) {
            caller.here.routes.leave(route);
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

    void publish() {
        AsyncOutcome ended = Objects.requireNonNull(outcome);
        caller.here.unpublished.remove(ended);
        releaseHeld();
        publish(ended);
    }

    /** Must complete this future before it waits or runs the program's code. Until then, no later outcome is published. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The result is that of the method which the typed lambda called.
    protected void publish(AsyncOutcome ended) {
        if (ended.failed) {
            completeExceptionally((Throwable) ended.value);
        } else {
            complete((R) ended.value);
        }
    }
}
