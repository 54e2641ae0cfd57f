/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.options;

import org.jspecify.annotations.NullMarked;
