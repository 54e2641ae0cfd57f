package jp.compiler.internal.copies.run;

import java.util.Set;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Value;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is evaluated, but not yet copied.
 *
 * @param owner the remote object or class that holds the values, if the expression is a path
 */
record Operand(Set<Value> values, @Nullable Instance owner) {}
