/**
 * The benchmarks' command, and what they share: taking turns under JMH, medians, tables and targets.
 *
 * <p>It may use the suites in the packages below it, Dirmi and JMH.
 */
@NullMarked
package bench;

import org.jspecify.annotations.NullMarked;
