/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.aggregation;

import org.jspecify.annotations.NullMarked;
