/**
 * Turns the class files of the plain program into those of the distributed one: smart handles, paths, placement and
 * statics. It works on bytecode, where javac has settled every type, overload and evaluation order.
 */
@NullMarked
package jp.compiler.internal.weave;

import org.jspecify.annotations.NullMarked;
