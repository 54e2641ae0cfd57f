/** UNDESCRIBED. */
@NullMarked
package karmi.access.internal.generate;

import org.jspecify.annotations.NullMarked;
