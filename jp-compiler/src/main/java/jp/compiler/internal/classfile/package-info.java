/**
 * What is known about classes: those being compiled and those on the class path, in the same form.
 *
 * <p>It may use {@code jp-runtime} and ASM.
 */
@NullMarked
package jp.compiler.internal.classfile;

import org.jspecify.annotations.NullMarked;
