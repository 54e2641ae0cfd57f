/**
 * The transport layer: the contexts that generated code drives during a call, and the {@link
 * karmi.transport.Technology} that carries their bytes. It may use {@code karmi.serial} and nothing above.
 */
@NullMarked
package karmi.transport;

import org.jspecify.annotations.NullMarked;
