/**
 * The table of one endpoint's exported objects, which dispatches their calls and passes them by reference. It may use
 * {@code generate} and {@code stub}. Nothing here is promised to users.
 */
@NullMarked
package karmi.access.internal;

import org.jspecify.annotations.NullMarked;
