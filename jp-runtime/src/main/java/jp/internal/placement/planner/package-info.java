/** UNDESCRIBED. */
@NullMarked
package jp.internal.placement.planner;

import org.jspecify.annotations.NullMarked;
