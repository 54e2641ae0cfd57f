/**
 * What can be looked up about a program without running it: its classes, its bodies of code, and the JDK's types.
 *
 * <p>It may use {@code check}, {@code classfile}, {@code copies.heap} and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.copies.program;

import org.jspecify.annotations.NullMarked;
