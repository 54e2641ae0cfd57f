/**
 * The handshake that proves a shared secret, and the JDK's random bytes, HMAC and AES-GCM in the forms that links need.
 * No algorithm is implemented here. It may use {@code waiting} and {@code host}.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.spi.security;

import org.jspecify.annotations.NullMarked;
