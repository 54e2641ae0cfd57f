/** UNDESCRIBED. */
@NullMarked
package jp.internal.paths;

import org.jspecify.annotations.NullMarked;
