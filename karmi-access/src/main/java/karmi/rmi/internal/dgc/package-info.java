/** UNDESCRIBED. */
@NullMarked
package karmi.rmi.internal.dgc;

import org.jspecify.annotations.NullMarked;
