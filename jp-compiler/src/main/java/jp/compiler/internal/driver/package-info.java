/**
 * Reads the command line, runs javac and the phases, and writes the results. All file access is here.
 *
 * <p>It may use {@code check}, {@code classfile}, {@code copies}, {@code copies.bytecode}, {@code scan},
 * {@code sharing}, {@code text}, {@code weave}, {@code jp-runtime}, KaRMI's modules, ASM and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.driver;

import org.jspecify.annotations.NullMarked;
