/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.closures;

import org.jspecify.annotations.NullMarked;
