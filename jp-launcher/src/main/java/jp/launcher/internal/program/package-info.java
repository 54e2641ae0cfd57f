/** Describes the program that every node runs: its main class, class path, modules and JVM options. It starts nothing. */
@NullMarked
package jp.launcher.internal.program;

import org.jspecify.annotations.NullMarked;
