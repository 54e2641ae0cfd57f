/**
 * How a node's messages, connections, threads and memory grow with its job. These are counts, so load hardly moves them.
 *
 * <p>It may use {@code bench}, {@code bench.report} and {@code karmi-transport}.
 */
@NullMarked
package bench.growth;

import org.jspecify.annotations.NullMarked;
