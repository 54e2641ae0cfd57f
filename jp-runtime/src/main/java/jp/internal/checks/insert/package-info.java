/**
 * Puts the calls of {@code jp.internal.checks} into a class file, for the agent. It runs while a class is loading, so it learns of
 * the program's other classes only from their files.
 *
 * <p>It may use {@code jp.gen}, {@code checks}, {@code karmi-reference} and ASM.
 */
@NullMarked
package jp.internal.checks.insert;

import org.jspecify.annotations.NullMarked;
