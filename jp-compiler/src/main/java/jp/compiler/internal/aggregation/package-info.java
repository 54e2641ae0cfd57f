/**
 * Makes several remote calls travel in one message. A run is a stretch of straight-line code with several calls. A loop
 * whose calls return nothing sends them in chunks. Each gets a second version of its code, which is taken when a target
 * is on another node. Start at {@code MethodAggregator}.
 *
 * <p>It may use {@code link}, {@code bytecode} and {@code classfile}. It knows nothing of sources, javac or the weaver,
 * so any tool that implements {@code AggregatedClass} can run it on class files.
 */
@NullMarked
package jp.compiler.internal.aggregation;

import org.jspecify.annotations.NullMarked;
