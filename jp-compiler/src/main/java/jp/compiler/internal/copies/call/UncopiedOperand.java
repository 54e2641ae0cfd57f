package jp.compiler.internal.copies.call;

import java.util.Set;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is evaluated, but not yet copied.
 *
 * @param owner the remote object or class that holds the values, if the expression is a path
 */
public record UncopiedOperand(
        Set<AbstractValue> values, @Nullable SimulatedObject owner) {}
