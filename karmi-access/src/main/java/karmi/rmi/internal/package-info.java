/**
 * The JVM's one endpoint for {@code karmi.rmi}: its exported objects, its references to those of other JVMs, and its
 * registries. {@code RmiEndpoint} wires the parts together. It may use every package below this one, and none of them uses it.
 *
 * <p>{@code SavedStub} and {@code ServerRef} are in users' serialized files, so they keep their names and this package.
 */
@NullMarked
package karmi.rmi.internal;

import org.jspecify.annotations.NullMarked;
