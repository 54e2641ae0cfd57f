/** UNDESCRIBED. */
@NullMarked
package jp.compiler.internal.bytecode;

import org.jspecify.annotations.NullMarked;
