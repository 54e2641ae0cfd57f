/** The technology for endpoints in one JVM. It may use {@code karmi.transport}, and opens no socket. */
@NullMarked
package karmi.transport.local;

import org.jspecify.annotations.NullMarked;
