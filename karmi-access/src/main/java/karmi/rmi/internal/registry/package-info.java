/** A registry's bindings, who may change them, and the URLs that name them. It may use {@code net}. */
@NullMarked
package karmi.rmi.internal.registry;

import org.jspecify.annotations.NullMarked;
