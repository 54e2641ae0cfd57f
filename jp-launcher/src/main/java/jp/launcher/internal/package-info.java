/** UNDESCRIBED. */
@NullMarked
package jp.launcher.internal;

import org.jspecify.annotations.NullMarked;
