/** The JDK's HMAC and AES-GCM, in the forms that handshakes and datagrams need. No algorithm is implemented here. */
@NullMarked
package karmi.transport.spi.security;

import org.jspecify.annotations.NullMarked;
