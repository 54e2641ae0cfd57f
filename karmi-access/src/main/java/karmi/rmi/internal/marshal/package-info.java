/**
 * Makes messages behave as in the JDK's RMI: where their classes are found, what the built-in services accept, and
 * which exception a failure becomes. It may use {@code config}.
 *
 * <p>It may also use {@code karmi.access.internal.stub}.
 */
@NullMarked
package karmi.rmi.internal.marshal;

import org.jspecify.annotations.NullMarked;
