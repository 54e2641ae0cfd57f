/** UNDESCRIBED. */
@NullMarked
package jp.internal.statics;

import org.jspecify.annotations.NullMarked;
