/** UNDESCRIBED. */
@NullMarked
package karmi.reference.spi.aggregation;

import org.jspecify.annotations.NullMarked;
