/** What can be looked up about a program without running it: its classes, its bodies of code, and the JDK's types. */
@NullMarked
package jp.compiler.internal.copies.program;

import org.jspecify.annotations.NullMarked;
