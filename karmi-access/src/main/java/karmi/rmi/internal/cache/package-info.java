/**
 * Lets clients read copies of exported objects. {@code CachedExport} is the server's side of one object,
 * {@code CachedCopy} the client's, and {@code InvalidationWatcher} waits for the server's invalidations. It may use
 * {@code dgc}, {@code jrmp} and {@code marshal}.
 *
 * <p>It may also use {@code karmi.access.internal.stub}.
 */
@NullMarked
package karmi.rmi.internal.cache;

import org.jspecify.annotations.NullMarked;
