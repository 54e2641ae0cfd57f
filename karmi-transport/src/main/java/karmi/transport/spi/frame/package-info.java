/** UNDESCRIBED. */
@NullMarked
package karmi.transport.spi.frame;

import org.jspecify.annotations.NullMarked;
