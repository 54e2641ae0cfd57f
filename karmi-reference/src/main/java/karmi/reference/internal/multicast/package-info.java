/** UNDESCRIBED. */
@NullMarked
package karmi.reference.internal.multicast;

import org.jspecify.annotations.NullMarked;
