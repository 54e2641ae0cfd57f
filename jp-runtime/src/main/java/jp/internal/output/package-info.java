/** UNDESCRIBED. */
@NullMarked
package jp.internal.output;

import org.jspecify.annotations.NullMarked;
