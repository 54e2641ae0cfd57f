/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal.supervision;

import org.jspecify.annotations.NullMarked;
