/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.dispatch;

import org.jspecify.annotations.NullMarked;
