/**
 * The traversals. {@code GraphWriter}, {@code GraphReader} and {@code GraphCopier} go depth first, call a {@code Codec}
 * for each object, and move their frames to a {@code HeapStack} when the graph is deep. Only the codecs with a fixed
 * tag are here; a {@code CodecTable} supplies the others. It may use {@code assembly}, {@code model}, {@code wire},
 * {@code constants} and {@code jdk}.
 *
 * <p>Some members are public only because the code that {@code fields} generates calls them by name.
 */
@NullMarked
package karmi.serial.internal.graph;

import org.jspecify.annotations.NullMarked;
