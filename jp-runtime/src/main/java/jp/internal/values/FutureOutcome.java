package jp.internal.values;

import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How a future has ended. */
record FutureOutcome(@Nullable Object value, @Nullable Throwable failure) {
    /** Arrives as a future that has ended in that way. */
    record Finished(FutureOutcome outcome) implements Serializable {
        @SuppressWarnings({"UnusedMethod", "FutureReturnValueIgnored"}) // A serialization hook.
        private Object readResolve() {
            CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
            outcome.complete(future);
            return future;
        }
    }

    /** Gives null if it has not ended. Asks no other node, and serves a minimal stage too. */
    static @Nullable FutureOutcome of(CompletableFuture<?> future) {
        CompletableFuture<?> local = future instanceof FutureMirror ? future : future.toCompletableFuture();
        boolean done = local instanceof FutureMirror mirror ? mirror.isDoneHere() : local.isDone();
        return done ? local.handle(FutureOutcome::new).join() : null;
    }

    boolean complete(CompletableFuture<@Nullable Object> future) {
        return failure == null ? future.complete(value) : future.completeExceptionally(failure);
    }
}
