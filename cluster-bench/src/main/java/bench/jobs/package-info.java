/**
 * Benchmarks that are JavaParty programs, and run as jobs of two nodes.
 *
 * <p>It may use {@code bench}.
 */
@NullMarked
package bench.jobs;

import org.jspecify.annotations.NullMarked;
