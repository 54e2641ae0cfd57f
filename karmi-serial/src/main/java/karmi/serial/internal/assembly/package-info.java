/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.assembly;

import org.jspecify.annotations.NullMarked;
