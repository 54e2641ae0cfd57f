/** UNDESCRIBED. */
@NullMarked
package karmi.transport.spi.waiting;

import org.jspecify.annotations.NullMarked;
