/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.ranks;

import org.jspecify.annotations.NullMarked;
