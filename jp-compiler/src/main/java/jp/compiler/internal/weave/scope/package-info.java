/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.scope;

import org.jspecify.annotations.NullMarked;
