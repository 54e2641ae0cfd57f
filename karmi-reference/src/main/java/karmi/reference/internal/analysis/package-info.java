/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.analysis;

import org.jspecify.annotations.NullMarked;
