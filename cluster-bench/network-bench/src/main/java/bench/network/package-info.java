/**
 * The program behind {@code javaparty-bench}. It runs as a job, and asks the runtime's internals which way calls take and where
 * a node may listen. Only the command and its output are promised.
 */
@NullMarked
package bench.network;

import org.jspecify.annotations.NullMarked;
