/** UNDESCRIBED. */
@NullMarked
package karmi.transport.spi.host;

import org.jspecify.annotations.NullMarked;
