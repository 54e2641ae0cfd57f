/**
 * What the program's code calls around its use of arrays, in a job that shares arrays. {@code jp.internal.checks.insert} puts the
 * calls in, and {@code jp.internal.shared} does the work. The signatures name only the JDK's types, so that the classes of an
 * isolated loader can call them too. No two methods of a class have the same name.
 *
 * <p>It may use {@code shared}, {@code jp.lang} and {@code karmi-serial}.
 */
@NullMarked
package jp.internal.checks;

import org.jspecify.annotations.NullMarked;
