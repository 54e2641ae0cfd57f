package karmi.batch.internal;

import java.util.Objects;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/** Something that a flush produces. */
abstract sealed class PendingResult implements BatchOperand permits RecordedResult, CursorResult {
    final FlushResults round;

    /** The method that it comes from. */
    final BatchMethod method;

    /** The cursor for each of whose elements that method is called, if any. */
    final @Nullable CursorResult scope;

    PendingResult(FlushResults round, BatchMethod method, @Nullable CursorResult scope) {
        this.round = round;
        this.method = method;
        this.scope = scope;
    }

    /** The innermost cursor on which its value depends. */
    abstract @Nullable CursorResult loop();

    /** Its operand in its own round. Its loop must have begun. */
    abstract int operand();

    /** Its value or {@link StepFailure}, for the elements that the cursors are on. */
    abstract @Nullable Object outcome();

    /** Throws the exception that kept its method from returning, if any. */
    abstract void check();

    static @Nullable Object valueOf(@Nullable Object outcome) {
        if (outcome instanceof StepFailure failure) {
            throw sneak(Objects.requireNonNull(failure.thrown()));
        }
        return outcome;
    }

    @SuppressWarnings("unchecked") // The exception of a remote method arrives as itself, whatever its class.
    private static <T extends Throwable> RuntimeException sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
