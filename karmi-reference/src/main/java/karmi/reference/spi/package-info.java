/** UNDESCRIBED. */
@NullMarked
package karmi.reference.spi;

import org.jspecify.annotations.NullMarked;
