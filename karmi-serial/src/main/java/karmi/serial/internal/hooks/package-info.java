/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.hooks;

import org.jspecify.annotations.NullMarked;
