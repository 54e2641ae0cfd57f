/** UNDESCRIBED. */
@NullMarked
package jp.internal.caching;

import org.jspecify.annotations.NullMarked;
