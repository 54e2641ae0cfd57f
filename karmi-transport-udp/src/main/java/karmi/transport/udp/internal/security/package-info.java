/** UNDESCRIBED. */
@NullMarked
package karmi.transport.udp.internal.security;

import org.jspecify.annotations.NullMarked;
