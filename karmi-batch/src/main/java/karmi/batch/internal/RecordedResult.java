package karmi.batch.internal;

import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/** The result of one recorded call. */
final class RecordedResult extends PendingResult {
    private final int step;

    RecordedResult(FlushResults round, BatchMethod method, @Nullable CursorResult scope, int step) {
        super(round, method, scope);
        this.step = step;
    }

    @Override
    @Nullable
    CursorResult loop() {
        return scope;
    }

    @Override
    int operand() {
        return step;
    }

    @Override
    @Nullable
    Object outcome() {
        @Nullable Object[] results = round.resultsFor(method);
        StepFailure failure = scope == null ? null : scope.failureOrOnElement();
        return failure != null ? failure : results[step];
    }

    @Override
    void check() {
        valueOf(outcome());
    }
}
