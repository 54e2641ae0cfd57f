/**
 * Calls that a compiler has aggregated. A {@code RunExecution} is straight-line code, and a {@code ChunkExecution} holds a loop's calls. Both are
 * described by a {@code ParsedScript}, and run at the server through the hosts and skeletons of plans.
 *
 * <p>Unlike a batch, they must look like single calls. So whatever is not sure is handed back, and the program's own code then
 * makes that call itself.
 */
@NullMarked
package karmi.reference.internal.aggregation;

import org.jspecify.annotations.NullMarked;
