/**
 * Turns the class files of the plain program into those of the distributed one. It works on bytecode, where javac has
 * settled every type, overload and evaluation order. {@code Weaver} runs the stages, and this package has the passes
 * over whole classes, such as those for statics and constructors.
 *
 * <p>It may use the packages below it, and {@code karmi-weaver}. All of those below it may use {@code link},
 * {@code bytecode}, {@code classfile} and {@code text}.
 */
@NullMarked
package jp.compiler.internal.weave;

import org.jspecify.annotations.NullMarked;
