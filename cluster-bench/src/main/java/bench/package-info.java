/** The benchmarks' command, and what they share: taking turns under JMH, medians, tables and targets. */
@NullMarked
package bench;

import org.jspecify.annotations.NullMarked;
