/** UNDESCRIBED. */
@NullMarked
package karmi.reference.spi.cache;

import org.jspecify.annotations.NullMarked;
