/**
 * Writing, reading and copying object graphs, beside the JDK, Kryo and Fory. All keep the objects' identity.
 *
 * <p>It may use {@code bench}, {@code karmi-serial}, ASM, Fory and Kryo.
 */
@NullMarked
package bench.serial;

import org.jspecify.annotations.NullMarked;
