/** UNDESCRIBED. */
@NullMarked
package karmi.transport.spi;

import org.jspecify.annotations.NullMarked;
