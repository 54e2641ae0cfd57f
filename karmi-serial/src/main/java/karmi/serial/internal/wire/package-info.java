/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.wire;

import org.jspecify.annotations.NullMarked;
