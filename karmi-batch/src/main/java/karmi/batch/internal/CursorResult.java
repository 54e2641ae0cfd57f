package karmi.batch.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/** A cursor: a loop of the plan while its round records, and an iterator afterwards. */
final class CursorResult extends PendingResult {
    private static final int NONE = -1;

    final RecordedResult source;

    /** The loop's step, once a call has used the cursor. */
    private int step = NONE;

    /** The call that ended the loop by not using the cursor. */
    @Nullable
    BatchMethod endedBy;

    private final List<CursorResult> inner = new ArrayList<>(0);
    private int index = NONE;

    CursorResult(RecordedResult source) {
        super(source.round, source.method, source.scope);
        this.source = source;
        if (scope != null) {
            scope.inner.add(this);
        }
    }

    boolean hasBegun() {
        return step != NONE;
    }

    void begin(int step) {
        this.step = step;
    }

    /** Whether this is the other cursor, or depends on it. Every cursor is within null. */
    boolean isWithin(@Nullable CursorResult other) {
        return other == null || other == this || (scope != null && scope.isWithin(other));
    }

    @Override
    CursorResult loop() {
        return this;
    }

    @Override
    int operand() {
        return step;
    }

    /** Gives the failure that left it without elements, or else checks that it is on one. */
    @Nullable
    StepFailure failureOrOnElement() {
        Object elements = source.outcome();
        if (elements instanceof StepFailure failure) {
            return failure;
        }
        if (index == NONE || index == arrayOf(elements).length) {
            throw new IllegalStateException("The cursor from " + method + " is "
                    + (index == NONE ? "before its first" : "past its last")
                    + " element. After the flush, use it and its futures inside while (cursor.next()).");
        }
        return null;
    }

    @Override
    @Nullable
    Object outcome() {
        StepFailure failure = failureOrOnElement();
        return failure != null ? failure : arrayOf(source.outcome())[index];
    }

    @Override
    void check() {
        source.check();
    }

    /** Puts the next element's row where the futures read. */
    boolean next() {
        Object elements = source.outcome();
        if (elements instanceof StepFailure failure) {
            throw new IllegalStateException(
                    "The cursor from " + method + " has no elements, because of " + failure.thrown()
                            + ". To catch that exception, call ok() before next().",
                    failure.thrown());
        }
        int length = arrayOf(elements).length;
        index = Math.min(index + 1, length);
        if (index == length) {
            return false;
        }
        if (hasBegun()) {
            @Nullable Object[] results = round.resultsFor(method);
            Object[] row = arrayOf(((List<?>) Objects.requireNonNull(results[step])).get(index));
            System.arraycopy(row, 0, results, step + 1, row.length);
        }
        for (CursorResult cursor : inner) {
            cursor.index = NONE;
        }
        return true;
    }

    private static Object[] arrayOf(@Nullable Object value) {
        return (Object[]) Objects.requireNonNull(value);
    }
}
