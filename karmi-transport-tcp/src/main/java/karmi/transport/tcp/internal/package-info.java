/**
 * TLS over a link, and the certificates by which the holders of a shared key know each other. It may use {@code
 * karmi.transport}, the JDK's TLS, and Bouncy Castle to write a certificate.
 */
@NullMarked
package karmi.transport.tcp.internal;

import org.jspecify.annotations.NullMarked;
