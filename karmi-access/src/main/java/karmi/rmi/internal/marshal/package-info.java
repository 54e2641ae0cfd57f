/** UNDESCRIBED. */
@NullMarked
package karmi.rmi.internal.marshal;

import org.jspecify.annotations.NullMarked;
