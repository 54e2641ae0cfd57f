/**
 * Cuts a link's bytes into frames, each of which carries one chunk of a message. It may use {@code karmi.transport}.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.spi.frame;

import org.jspecify.annotations.NullMarked;
