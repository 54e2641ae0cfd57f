package jp.internal.values;

import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** The way to a future from other nodes. A future that has not ended passes as a reference to one of these. */
final class RemoteFuture extends RemoteObject implements Resident {
    static final RuntimeOperation POLL =
            RuntimeOperation.of(RemoteFuture.class, "poll", (self, args) -> FutureOutcome.of(self.future));

    static final RuntimeOperation COMPLETE = RuntimeOperation.of(
            RemoteFuture.class, "complete", (self, args) -> ((FutureOutcome) args.get(0)).complete(self.future));

    static final RuntimeOperation CANCEL = RuntimeOperation.of(
            RemoteFuture.class, "cancel", (self, args) -> self.future.cancel((Boolean) args.get(0)));

    /** Gives the outcome if there is one, and otherwise has it sent to the argument. */
    static final RuntimeOperation SUBSCRIBE = RuntimeOperation.of(RemoteFuture.class, "subscribe", (self, args) -> {
        FutureOutcome outcome = FutureOutcome.of(self.future);
        if (outcome == null) {
            self.publishTo((RemoteFuture) args.get(0));
        }
        return outcome;
    });

    private static final RuntimeOperation PUBLISH = RuntimeOperation.of(RemoteFuture.class, "publish", (self, args) -> {
        ((FutureMirror) self.future).end((FutureOutcome) args.get(0));
        return null;
    });

    record Unfinished(RemoteFuture home) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() {
            // A stand-in's fields are unset.
            return home.future != null ? home.future : FutureMirror.of(home);
        }
    }

    private final CompletableFuture<@Nullable Object> future;

    @SuppressWarnings("unchecked") // The element type is erased.
    RemoteFuture(CompletableFuture<?> future) {
        this.future = (CompletableFuture<@Nullable Object>) future;
    }

    /** As in one JVM, the thread that completes a future runs what depends on it. */
    @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the subscriber's node has died.
    private void publishTo(RemoteFuture subscriber) {
        future.whenComplete((value, failure) -> {
            try {
                PUBLISH.tell(subscriber, new FutureOutcome(value, failure));
            } catch (RemoteError e) {
                PUBLISH.tell(subscriber, new FutureOutcome(null, e));
            }
        });
    }
}
