package karmi.batch.internal;

import org.jspecify.annotations.Nullable;

/** The results of one flush. */
final class FlushResults {
    /** How many times {@code flush()} had ended the batch before. Only rounds with the same count are chained. */
    final long flushes;

    private volatile @Nullable Object @Nullable [] results;

    FlushResults(long flushes) {
        this.flushes = flushes;
    }

    void complete(@Nullable Object[] results) {
        this.results = results;
    }

    @Nullable
    Object[] resultsFor(BatchMethod method) {
        @Nullable Object[] known = results;
        if (known == null) {
            throw new IllegalStateException("The call of " + method
                    + " has only been recorded. Call flush() or flushAndContinue() before you use its result.");
        }
        return known;
    }
}
