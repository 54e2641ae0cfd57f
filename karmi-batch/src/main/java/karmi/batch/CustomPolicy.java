package karmi.batch;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import karmi.batch.internal.ExceptionRules;
import karmi.batch.internal.ExceptionRules.Case;
import karmi.reference.spi.plan.PlanShape;

/**
 * Chooses by the exception and the call. An action applies to a class of exceptions and its subclasses. One that is set for
 * a single call comes before one for a method, and that before one for all methods. Among those, the nearest class wins.
 */
public final class CustomPolicy extends ExceptionPolicy {
    private final Map<Case, ExceptionAction> actions = new HashMap<>();
    private int maxRetries = 3;

    public CustomPolicy() {}

    /** Sets the action where no other applies. At first it is {@link ExceptionAction#BREAK}. */
    public CustomPolicy setDefaultAction(ExceptionAction action) {
        return setAction(Throwable.class, action);
    }

    public CustomPolicy setAction(Class<? extends Throwable> exception, ExceptionAction action) {
        return set(new Case(exception, null, Case.EVERY), action);
    }

    /** Sets the action for the remote methods with this name. */
    public CustomPolicy setAction(Class<? extends Throwable> exception, String method, ExceptionAction action) {
        return set(new Case(exception, Objects.requireNonNull(method, "method"), Case.EVERY), action);
    }

    /** Sets the action for one call: in each flush, the calls with this name are counted from 0 as they are recorded. */
    public CustomPolicy setAction(
            Class<? extends Throwable> exception, String method, int index, ExceptionAction action) {
        if (index < 0) {
            throw new IllegalArgumentException(
                    "Calls are counted from 0, but the index is " + index + ". Leave it out to mean every call.");
        }
        return set(new Case(exception, Objects.requireNonNull(method, "method"), index), action);
    }

    /**
     * Sets how often a call may be repeated, and how often a flush may restart, before it breaks off instead. At first that
     * is 3.
     */
    public CustomPolicy setMaxRetries(int retries) {
        if (retries < 0 || retries > PlanShape.MOST_RETRIES) {
            throw new IllegalArgumentException(
                    "The bound on retries must be from 0 to " + PlanShape.MOST_RETRIES + ", but is " + retries);
        }
        maxRetries = retries;
        return this;
    }

    private CustomPolicy set(Case when, ExceptionAction action) {
        Objects.requireNonNull(when.exception(), "exception");
        actions.put(when, Objects.requireNonNull(action, "action"));
        return this;
    }

    @Override
    ExceptionRules exceptionRules() {
        return new ExceptionRules(actions, maxRetries);
    }
}
