/** Ports, socket factories and the choice of technology. It knows nothing of objects, and may use {@code marshal}. */
@NullMarked
package karmi.rmi.internal.net;

import org.jspecify.annotations.NullMarked;
