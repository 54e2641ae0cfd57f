/**
 * Encrypts datagrams, and drops those of strangers and those that are replayed. Nothing here touches a socket or a
 * clock. It may use the datagram format of {@code protocol}, and {@code karmi.transport.spi.security}.
 */
@NullMarked
package karmi.transport.udp.internal.security;

import org.jspecify.annotations.NullMarked;
