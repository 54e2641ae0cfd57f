package jp.internal.async.outcome;

import jp.internal.objects.Handle;
import org.jspecify.annotations.Nullable;

/** How a call ended. */
public final class AsyncOutcome extends AsyncMessage {
    public final boolean failed;

    /** A copy of the result or the exception. */
    public final @Nullable Object value;

    /** Whether the runtime gave the call up, so that the exception is not the method's. */
    public boolean abandoned;

    /** Why the runtime gave it up, if that happened on this node. */
    public transient @Nullable AsyncFailure failure;

    /** The target, if it had moved on: a reference brings the news of where it is. */
    public @Nullable Handle moved;

    public AsyncOutcome(boolean failed, @Nullable Object value) {
        this.failed = failed;
        this.value = value;
    }
}
