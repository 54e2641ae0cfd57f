/**
 * Cursors, which keep the value in the middle of a path such as {@code r.a[f()]} while an operand is evaluated, and
 * {@code System.arraycopy} on them. It uses {@code objects} and {@code recovery}.
 *
 * <p>It may also use {@code checks}.
 */
@NullMarked
package jp.internal.paths;

import org.jspecify.annotations.NullMarked;
