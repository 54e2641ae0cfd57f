/** UNDESCRIBED. */
@NullMarked
package karmi.serial.spi;

import org.jspecify.annotations.NullMarked;
