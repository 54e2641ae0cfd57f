/** Stands in for the methods that have no source: models of the JDK and of {@code jp}, and summaries of class files. */
@NullMarked
package jp.compiler.internal.copies.library;

import org.jspecify.annotations.NullMarked;
