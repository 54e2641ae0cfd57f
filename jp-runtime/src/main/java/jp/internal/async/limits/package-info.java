/** UNDESCRIBED. */
@NullMarked
package jp.internal.async.limits;

import org.jspecify.annotations.NullMarked;
