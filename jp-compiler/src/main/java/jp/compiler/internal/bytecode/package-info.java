/**
 * Tools for the code of one method: analyses of its stack, variables and jumps, helpers that write instructions, and in
 * {@code Abi} the runtime's members that generated code calls. It may use {@code classfile}.
 */
@NullMarked
package jp.compiler.internal.bytecode;

import org.jspecify.annotations.NullMarked;
