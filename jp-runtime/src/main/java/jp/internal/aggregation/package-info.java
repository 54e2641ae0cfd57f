/** UNDESCRIBED. */
@NullMarked
package jp.internal.aggregation;

import org.jspecify.annotations.NullMarked;
