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

    /** If it returns straight to its caller's node, the node that the call took its first step to; and otherwise -1. */
    public int firstStep = -1;

    /** What must follow its delivery, whether or not that succeeds. */
    public transient @Nullable Runnable afterDelivery;

    public AsyncOutcome(boolean failed, @Nullable Object value) {
        this.failed = failed;
        this.value = value;
    }

    /** The same outcome, with another form of its value. */
    public AsyncOutcome with(@Nullable Object other) {
        AsyncOutcome same = new AsyncOutcome(failed, other);
        same.weight = weight;
        same.moved = moved;
        return same;
    }

    /** What the caller gets in place of this one, whose value could not travel. */
    public AsyncOutcome undelivered(String why, @Nullable Throwable cause) {
        String what = !failed || value == null
                ? "its result"
                : value instanceof SealedValues
                        ? "the exception that it threw"
                        : "the " + value.getClass().getName() + " that it threw";
        AsyncOutcome news = new AsyncOutcome(
                true,
                AsyncFailure.error("The call has run, but " + what + " did not arrive, because " + why, cause, true));
        news.number = number;
        news.firstStep = firstStep;
        return news;
    }
}
