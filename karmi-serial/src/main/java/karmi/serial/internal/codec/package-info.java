/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.codec;

import org.jspecify.annotations.NullMarked;
