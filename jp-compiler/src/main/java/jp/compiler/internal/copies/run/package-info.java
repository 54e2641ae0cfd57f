/**
 * The interpreter of the simulated run. It evaluates trees to the objects that they may be, enters every call, and
 * copies where the language does.
 *
 * <p>It may use {@code check}, {@code classfile}, {@code copies.call}, {@code copies.heap}, {@code copies.program},
 * {@code copies.rules}, {@code text} and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.copies.run;

import org.jspecify.annotations.NullMarked;
