/**
 * A whole {@code java.rmi} program, before and after its imports are changed.
 *
 * <p>It may use {@code bench} and the JDK's compiler API.
 */
@NullMarked
package bench.rmi;

import org.jspecify.annotations.NullMarked;
