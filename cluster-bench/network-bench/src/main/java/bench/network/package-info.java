/**
 * The program behind {@code javaparty-bench}. It runs as a job, and asks the runtime's internals which way calls take and where
 * a node may listen. Only the command and its output are promised.
 *
 * <p>It may use {@code jp-runtime}, {@code karmi-reference}, {@code karmi-transport} and Gson.
 */
@NullMarked
package bench.network;

import org.jspecify.annotations.NullMarked;
