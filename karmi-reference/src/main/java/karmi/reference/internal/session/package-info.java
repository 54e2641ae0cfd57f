/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.session;

import org.jspecify.annotations.NullMarked;
