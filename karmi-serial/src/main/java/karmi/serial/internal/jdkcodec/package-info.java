/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.jdkcodec;

import org.jspecify.annotations.NullMarked;
