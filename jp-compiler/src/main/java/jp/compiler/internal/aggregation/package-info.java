/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.aggregation;

import org.jspecify.annotations.NullMarked;
