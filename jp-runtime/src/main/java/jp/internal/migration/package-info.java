/** UNDESCRIBED. */
@NullMarked
package jp.internal.migration;

import org.jspecify.annotations.NullMarked;
