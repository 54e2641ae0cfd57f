package jp.internal.values;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jp.internal.objects.Handles;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * A future that ends as one on another node does. That one decides: until it has ended, completing or cancelling this
 * one, or asking whether it is done, is a call. No thread waits for it.
 */
final class FutureMirror extends CompletableFuture<@Nullable Object> {
    /** The threads below are no daemons, since the program's callbacks may be due. So they must not linger. */
    private static final long IDLE_MILLIS = 10;

    /** Makes the calls that cannot be made while a message is read. */
    private static final Executor SUBSCRIBER =
            new ThreadPoolExecutor(0, 1, IDLE_MILLIS, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());

    /** Runs the callbacks, which may block, of futures that had ended by then. */
    private static final Executor FINISHER =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, IDLE_MILLIS, TimeUnit.MILLISECONDS, new SynchronousQueue<>());

    final RemoteFuture home;

    private FutureMirror(RemoteFuture home) {
        this.home = home;
    }

    static FutureMirror of(RemoteFuture home) {
        FutureMirror mirror = new FutureMirror(home);
        SUBSCRIBER.execute(mirror::subscribe);
        return mirror;
    }

    private void subscribe() {
        FutureOutcome outcome = ask(() -> RemoteFuture.SUBSCRIBE.call(home, new RemoteFuture(this)));
        if (outcome != null) {
            FINISHER.execute(() -> end(outcome));
        } else if (Handles.jobOf(home).keepsGoing()) {
            watch();
        }
    }

    /** A node that dies tells nobody. */
    private void watch() {
        delayedExecutor(1, TimeUnit.SECONDS).execute(() -> {
            if (!isDone()) {
                watch();
            }
        });
    }

    /** If the home cannot answer, that is the outcome. */
    private static @Nullable FutureOutcome ask(Supplier<@Nullable Object> call) {
        try {
            return (FutureOutcome) call.get();
        } catch (RemoteError e) {
            return new FutureOutcome(null, e);
        }
    }

    void end(FutureOutcome outcome) {
        Throwable failure = outcome.failure();
        boolean unused = failure == null ? super.complete(outcome.value()) : super.completeExceptionally(failure);
    }

    boolean isDoneHere() {
        return super.isDone();
    }

    @Override
    public boolean isDone() {
        FutureOutcome outcome = isDoneHere() ? null : ask(() -> RemoteFuture.POLL.call(home));
        if (outcome != null) {
            end(outcome);
        }
        return isDoneHere();
    }

    @Override
    public boolean isCancelled() {
        return isDone() && super.isCancelled();
    }

    @Override
    public boolean isCompletedExceptionally() {
        return isDone() && super.isCompletedExceptionally();
    }

    @Override
    public @Nullable Object getNow(@Nullable Object absent) {
        return isDone() ? join() : absent;
    }

    @Override
    public boolean complete(@Nullable Object value) {
        return propose(new FutureOutcome(value, null));
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return propose(new FutureOutcome(null, Objects.requireNonNull(failure)));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        if (!isDoneHere()) {
            RemoteFuture.CANCEL.tell(home, mayInterruptIfRunning);
        }
        return isCancelled();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // This one reports the outcome.
    public CompletableFuture<@Nullable Object> completeAsync(Supplier<?> supplier, Executor executor) {
        supplyAsync(supplier, executor).whenComplete((value, failure) -> propose(new FutureOutcome(value, failure)));
        return this;
    }

    private boolean propose(FutureOutcome outcome) {
        boolean first = !isDoneHere() && RemoteFuture.COMPLETE.ask(home, Boolean.class, outcome);
        return isDone() && first;
    }
}
