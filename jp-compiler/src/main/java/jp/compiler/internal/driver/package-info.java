/** Reads the command line, runs javac and the phases, and writes the results. All file access is here. */
@NullMarked
package jp.compiler.internal.driver;

import org.jspecify.annotations.NullMarked;
