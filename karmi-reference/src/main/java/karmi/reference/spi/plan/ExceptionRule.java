package karmi.reference.spi.plan;

import java.util.List;

/**
 * What follows when a step throws an exception of a class or its subclasses.
 *
 * @param exception a binary name, so that no server loads a class for it
 */
public record ExceptionRule(String exception, Action action) {
    /** A retry beyond the plan's bound becomes {@link #BREAK}. */
    public enum Action {
        BREAK,
        CONTINUE,
        REPEAT,
        RESTART
    }

    public static Action actionFor(Throwable thrown, List<ExceptionRule> rules) {
        for (ExceptionRule rule : rules) {
            for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
                if (type.getName().equals(rule.exception)) {
                    return rule.action;
                }
            }
        }
        return Action.BREAK;
    }
}
