/**
 * The reference layer: endpoints, object numbers, dispatch and logical threads. It may use {@code karmi.transport} and
 * {@code karmi.serial}, and knows no technology by name.
 *
 * <p>It may also use {@code karmi.reference.internal} and {@code karmi.reference.internal.call}.
 */
@NullMarked
package karmi.reference;

import org.jspecify.annotations.NullMarked;
