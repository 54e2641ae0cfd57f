/** UNDESCRIBED. */
@NullMarked
package jp.internal.monitors;

import org.jspecify.annotations.NullMarked;
