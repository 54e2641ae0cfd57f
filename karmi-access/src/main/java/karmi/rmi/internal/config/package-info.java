/** UNDESCRIBED. */
@NullMarked
package karmi.rmi.internal.config;

import org.jspecify.annotations.NullMarked;
