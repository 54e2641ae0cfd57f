/**
 * Summarizes what a method in a class file reads, changes, keeps and returns, in terms of its parameters. Where it
 * cannot tell, it assumes a change.
 *
 * <p>It may use {@code check}, {@code classfile}, {@code copies.program}, {@code karmi-serial} and ASM.
 */
@NullMarked
package jp.compiler.internal.copies.bytecode;

import org.jspecify.annotations.NullMarked;
