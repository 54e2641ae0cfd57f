/** UNDESCRIBED. */
@NullMarked
package jp.internal.recovery;

import org.jspecify.annotations.NullMarked;
