/**
 * Makes several remote calls travel in one message. A run is a stretch of code with several calls and no loop. A loop
 * whose calls return nothing sends them in chunks. Each gets a second version of its code, which is taken when a target
 * is on another node. Start at {@code MethodAggregator}.
 *
 * <p>It may use {@code link} and {@code bytecode}. It knows nothing of sources or of a compiler,
 * so any tool that implements {@code AggregatedClass} can run it on class files.
 */
@NullMarked
package karmi.weaver.spi.aggregation;

import org.jspecify.annotations.NullMarked;
