/** UNDESCRIBED. */
@NullMarked
package karmi.access.internal.stub;

import org.jspecify.annotations.NullMarked;
