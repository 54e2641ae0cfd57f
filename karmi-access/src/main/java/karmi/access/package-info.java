/**
 * The access layer: stubs and skeletons for {@link java.rmi.Remote} interfaces, generated at run time. It may use
 * {@code karmi.reference} and the layers below it.
 */
@NullMarked
package karmi.access;

import org.jspecify.annotations.NullMarked;
