/**
 * Solvers on shared arrays, beside the same source on the threads of one JVM.
 *
 * <p>It may use {@code bench}.
 */
@NullMarked
package bench.sharing;

import org.jspecify.annotations.NullMarked;
