/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.model;

import org.jspecify.annotations.NullMarked;
