/**
 * The programs of {@code examples/}, each beside its form with threads, and one beside its form on JDK RMI.
 *
 * <p>It may use {@code bench}.
 */
@NullMarked
package bench.programs;

import org.jspecify.annotations.NullMarked;
