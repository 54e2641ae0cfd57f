/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.process;

import org.jspecify.annotations.NullMarked;
