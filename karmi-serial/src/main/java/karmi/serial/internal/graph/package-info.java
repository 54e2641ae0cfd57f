/** UNDESCRIBED. */
@NullMarked
package karmi.serial.internal.graph;

import org.jspecify.annotations.NullMarked;
