package jp.internal.async;

import jp.internal.async.outcome.AsyncFailure;
import org.jspecify.annotations.Nullable;

/** Tells messages which asynchronous calls this node is waiting for. */
public final class UnfinishedCalls {
    private UnfinishedCalls() {}

    /**
     * The title, such as {@code Worker.solve}, of a call that is queued for another node or was sent there and has not
     * ended; or null. It makes no call and starts no thread.
     */
    public static @Nullable String titleOfCallTo(int node) {
        PendingCall<?> pending = AsyncSender.oldestCallTo(node);
        return pending == null ? null : AsyncFailure.titleOf(pending.operation);
    }
}
