/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.handles;

import org.jspecify.annotations.NullMarked;
