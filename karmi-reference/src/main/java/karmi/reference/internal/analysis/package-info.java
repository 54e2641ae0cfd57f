/**
 * Finds the classes whose copying runs code of the program's, for {@code spi.analysis}. It uses no other internal
 * package.
 */
@NullMarked
package karmi.reference.internal.analysis;

import org.jspecify.annotations.NullMarked;
