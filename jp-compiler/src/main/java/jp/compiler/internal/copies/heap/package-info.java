/**
 * The memory of a simulated run. An {@link jp.compiler.internal.copies.heap.SimulatedObject} is an object or one copy of it,
 * and all the copies of an object stand for what would be one object in plain Java. A read that misses a write to
 * another of them is a conflict. This package knows no syntax.
 *
 * <p>It may use {@code check}, {@code sharing}, {@code text} and the JDK's compiler API.
 */
@NullMarked
package jp.compiler.internal.copies.heap;

import org.jspecify.annotations.NullMarked;
