/**
 * Calls that a compiler has aggregated. An {@link AggregatedRun} is code without loops, and an {@link AggregatedLoop}
 * sends a loop's calls in chunks. Both are described by an {@link AggregationScript}, and run at the server through
 * the hosts and skeletons of plans.
 *
 * <p>Unlike a batch, they must look like single calls. So whatever is not sure is handed back, and the program's own
 * code then makes that call itself.
 *
 * <p>It may use {@code spi.plan}, and the internal packages that implement plans and aggregation.
 */
@NullMarked
package karmi.reference.spi.aggregation;

import org.jspecify.annotations.NullMarked;
