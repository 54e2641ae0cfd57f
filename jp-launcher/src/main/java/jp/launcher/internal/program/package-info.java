/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.program;

import org.jspecify.annotations.NullMarked;
