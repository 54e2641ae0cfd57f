package karmi.reference.spi.plan;

import karmi.reference.spi.plan.ExceptionRule.Action;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a result or an input. A step that has one as an operand does not run, and has it as its result.
 *
 * @param thrown null where only the action has travelled: in a server's inputs, and for an attempt that was retried
 */
public record StepFailure(@Nullable Throwable thrown, Action action) {}
