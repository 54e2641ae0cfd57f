/**
 * Finds the places where a program would differ from plain Java, because a call copies its arguments or each node has
 * its own static variables. It simulates one run of the whole program on javac's trees, and changes nothing.
 *
 * <p>The run follows every call and takes every branch, with objects in place of values. A loop has two or three rounds.
 * {@code program} knows the declarations, {@code run} interprets the trees, {@code heap} is the memory, {@code library}
 * and {@code bytecode} stand in for code that has no source, and {@code rules} judges what the heap alone cannot.
 *
 * <p>It may use {@code check}, {@code copies.bytecode}, {@code copies.call}, {@code copies.heap},
 * {@code copies.library}, {@code copies.program}, {@code copies.run}, {@code text} and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.copies;

import org.jspecify.annotations.NullMarked;
