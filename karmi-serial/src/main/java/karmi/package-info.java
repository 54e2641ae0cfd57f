/** The marker that programs use to tell KaRMI about their classes. It depends on nothing. */
@NullMarked
package karmi;

import org.jspecify.annotations.NullMarked;
