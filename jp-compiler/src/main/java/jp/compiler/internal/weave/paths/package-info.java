/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.weave.paths;

import org.jspecify.annotations.NullMarked;
