package karmi.reference.internal.aggregation;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the place of a reply that could not be written, or answers a request of which nothing has run. */
final class UnsentReply extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int stop;
    private final long[] bits;

    @SuppressWarnings("serial") // They are results, which KaRMI copies.
    private final @Nullable Object[] references;

    private final @Nullable Throwable failure;

    /** The request could not be read. */
    UnsentReply() {
        this(-1, new long[0], new Object[0], null);
    }

    UnsentReply(int stop, long[] bits, @Nullable Object[] references, @Nullable Throwable failure) {
        super("A run of calls has ended early", null, false, false);
        this.stop = stop;
        this.bits = bits;
        this.references = references;
        this.failure = failure;
    }

    boolean hasRunNothing() {
        return stop < 0;
    }

    void copyTo(ScriptRegisters values, int from, ScriptSliceLayout slice) {
        for (int i = from; i < stop; i++) {
            if (slice.remote[i]) {
                values.bits[i] = bits[i];
                values.references[i] = references[i];
            }
        }
        values.fail(stop, Objects.requireNonNull(failure), true);
    }
}
