/**
 * What the technologies and the layers above share: links within one JVM, the middleware's threads, and the look-up of
 * a program's own technologies. Its subpackages hold frames, waiting, security, and what the host tells. It may use
 * {@code karmi.transport} and this module's internal packages.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.spi;

import org.jspecify.annotations.NullMarked;
