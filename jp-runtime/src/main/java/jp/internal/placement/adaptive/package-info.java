/** UNDESCRIBED. */
@NullMarked
package jp.internal.placement.adaptive;

import org.jspecify.annotations.NullMarked;
