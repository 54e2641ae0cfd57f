/** UNDESCRIBED. */
@NullMarked
package karmi.transport.udp.internal.protocol;

import org.jspecify.annotations.NullMarked;
