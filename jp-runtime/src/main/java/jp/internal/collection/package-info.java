/** UNDESCRIBED. */
@NullMarked
package jp.internal.collection;

import org.jspecify.annotations.NullMarked;
