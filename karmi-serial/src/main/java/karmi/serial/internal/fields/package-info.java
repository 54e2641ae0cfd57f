/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.fields;

import org.jspecify.annotations.NullMarked;
