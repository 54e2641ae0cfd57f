/**
 * Keeps the meaning of values that cross nodes, where a plain copy would not: lambdas, futures and constants. It uses
 * {@code objects}.
 */
@NullMarked
package jp.internal.values;

import org.jspecify.annotations.NullMarked;
