/**
 * Resolves what an instruction refers to, in terms of remote classes. It may use {@code bytecode} and
 * {@code classfile}.
 */
@NullMarked
package jp.compiler.internal.link;

import org.jspecify.annotations.NullMarked;
