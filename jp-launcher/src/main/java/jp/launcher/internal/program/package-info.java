/**
 * Describes the program that every node runs: its main class, class path, modules and JVM options. It starts nothing.
 *
 * <p>It may use {@code jp.launcher.internal}, {@code agreement}, {@code jp-runtime} and {@code karmi-serial}.
 */
@NullMarked
package jp.launcher.internal.program;

import org.jspecify.annotations.NullMarked;
