package karmi.batch;

import karmi.batch.internal.ExceptionRules;

/** Goes on after every exception. */
public final class ContinuePolicy extends ExceptionPolicy {
    private static final ExceptionRules RULES = ExceptionRules.always(ExceptionAction.CONTINUE);

    public ContinuePolicy() {}

    @Override
    ExceptionRules exceptionRules() {
        return RULES;
    }
}
