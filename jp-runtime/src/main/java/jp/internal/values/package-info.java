/** Keeps the meaning of values that cross nodes, where a copy alone would not: constants and futures. */
@NullMarked
package jp.internal.values;

import org.jspecify.annotations.NullMarked;
