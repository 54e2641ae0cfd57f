/**
 * The control flow of plans, their messages, and their execution at a server. {@code spi.plan} describes them. It may
 * use {@code dispatch}, {@code call} and {@code internal}.
 */
@NullMarked
package karmi.reference.internal.plan;

import org.jspecify.annotations.NullMarked;
