/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.caching;

import org.jspecify.annotations.NullMarked;
