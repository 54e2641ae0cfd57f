package jp.internal.async;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Waits for the calls to a group. */
public final class GroupFutures {
    private GroupFutures() {}

    /**
     * Completes once all calls have ended, but fails as soon as one is refused or lost: the others may be waiting for that
     * one, as at a barrier, and then never end.
     */
    public static CompletableFuture<@Nullable Void> allOf(List<? extends CompletableFuture<?>> calls) {
        CompletableFuture<@Nullable Void> all = CompletableFuture.allOf(calls.toArray(new CompletableFuture<?>[0]));
        for (CompletableFuture<?> call : calls) {
            if (call instanceof PendingCall<?> pending) {
                pending.ifAbandoned(error -> all.completeExceptionally(new CompletionException(error)));
            }
        }
        return all;
    }
}
