/** The JDK's HMAC and AES-GCM, in the forms that handshakes and datagrams need. No algorithm is implemented here. */
@NullMarked
package karmi.transport.internal.crypto;

import org.jspecify.annotations.NullMarked;
