/** UNDESCRIBED. */
@NullMarked
package jp.internal.cluster;

import org.jspecify.annotations.NullMarked;
