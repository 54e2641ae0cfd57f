/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.hosts;

import org.jspecify.annotations.NullMarked;
