/** UNDESCRIBED. */
@NullMarked
package karmi.transport.tcp.spi;

import org.jspecify.annotations.NullMarked;
