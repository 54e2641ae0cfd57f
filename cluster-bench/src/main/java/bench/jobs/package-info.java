/** Benchmarks that are JavaParty programs, and run as jobs of two nodes. */
@NullMarked
package bench.jobs;

import org.jspecify.annotations.NullMarked;
