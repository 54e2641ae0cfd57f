/** UNDESCRIBED. */
@NullMarked
package karmi.rmi.internal.registry;

import org.jspecify.annotations.NullMarked;
