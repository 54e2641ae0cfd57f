/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.call;

import org.jspecify.annotations.NullMarked;
