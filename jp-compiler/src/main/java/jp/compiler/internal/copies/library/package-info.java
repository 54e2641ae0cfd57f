/**
 * Stands in for the methods that have no source: models of the JDK and of {@code jp}, and summaries of class files.
 *
 * <p>It may use {@code check}, {@code copies.bytecode}, {@code copies.call}, {@code copies.heap},
 * {@code copies.program}, {@code copies.rules}, {@code copies.run}, {@code text}, {@code karmi-serial} and the JDK's
 * compiler API.
 */
@NullMarked
package jp.compiler.internal.copies.library;

import org.jspecify.annotations.NullMarked;
