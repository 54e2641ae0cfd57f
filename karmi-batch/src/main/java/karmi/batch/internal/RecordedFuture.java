package karmi.batch.internal;

import java.io.Serializable;
import karmi.batch.BatchFuture;
import org.jspecify.annotations.Nullable;

/** The future of one recorded call. */
@SuppressWarnings("serial") // It is serializable only so that a copy meets writeReplace.
final class RecordedFuture implements BatchFuture<@Nullable Object>, Serializable {
    private final BatchMethod method;
    private @Nullable Object outcome;

    /** Null once the outcome is here. The write publishes that. */
    private volatile @Nullable RecordedResult result;

    RecordedFuture(RecordedResult result) {
        this.method = result.method;
        this.result = result;
    }

    /** Takes the outcome, so that a program which keeps this future does not keep the round's remote objects alive. */
    void detach() {
        RecordedResult flushed = result;
        if (flushed != null) {
            outcome = flushed.outcome();
            result = null;
        }
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that T can be null.
    public @Nullable Object get() {
        RecordedResult attached = result;
        return PendingResult.valueOf(attached != null ? attached.outcome() : outcome);
    }

    IllegalArgumentException asArgument() {
        return new IllegalArgumentException("The future of " + method
                + " cannot be passed to a remote method. Call flushAndContinue(), and then pass what its get() gives.");
    }

    private Object writeReplace() {
        throw asArgument();
    }

    @Override
    public String toString() {
        return "the future of " + method;
    }
}
