/** UNDESCRIBED. */
@NullMarked
package karmi.reference.spi.plan;

import org.jspecify.annotations.NullMarked;
