/**
 * Generates the classes of stubs and skeletons at run time, in the package of their remote interface. It may use
 * {@code stub}.
 */
@NullMarked
package karmi.access.internal.generate;

import org.jspecify.annotations.NullMarked;
