/** UNDESCRIBED. */
@NullMarked
package jp.internal.async.outcome;

import org.jspecify.annotations.NullMarked;
