/**
 * A call of the simulated run, with its evaluated operands. It may use {@code heap}.
 *
 * <p>It may also use {@code check}.
 */
@NullMarked
package jp.compiler.internal.copies.call;

import org.jspecify.annotations.NullMarked;
