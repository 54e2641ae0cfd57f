/**
 * What generated batch interfaces refer to. Compiled programs depend on it; do not use it by hand.
 *
 * <p>It uses only the JDK.
 */
@NullMarked
package karmi.batch.gen;

import org.jspecify.annotations.NullMarked;
