package karmi.batch;

import karmi.batch.internal.ExceptionRules;

/** Breaks off at the first exception. This is the default. */
public final class AbortPolicy extends ExceptionPolicy {
    private static final ExceptionRules RULES = ExceptionRules.always(ExceptionAction.BREAK);

    public AbortPolicy() {}

    @Override
    ExceptionRules exceptionRules() {
        return RULES;
    }
}
