/**
 * Writes generated methods. {@code Abi} has the runtime's members that they call. It may use {@code classfile}, and
 * {@code karmi.weaver.spi.bytecode}.
 */
@NullMarked
package jp.compiler.internal.bytecode;

import org.jspecify.annotations.NullMarked;
