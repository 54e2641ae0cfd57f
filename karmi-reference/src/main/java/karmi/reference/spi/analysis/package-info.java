/** UNDESCRIBED. */
@NullMarked
package karmi.reference.spi.analysis;

import org.jspecify.annotations.NullMarked;
