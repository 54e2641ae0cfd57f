/**
 * The machinery behind {@link karmi.serial}, in four parts.
 *
 * <ul>
 *   <li>Bytes: {@code WireOutput} and {@code WireInput}, cut into segments by {@code SegmentOutput}.
 *   <li>Traversal: {@code GraphWriter}, {@code GraphReader} and {@code GraphCopier} go depth first, and move their
 *       frames to the heap when the graph is deep.
 *   <li>One {@code Codec} a class, chosen by {@code Codecs}. {@code CodecCompiler} generates code for the busy ones.
 *   <li>Order: {@code Assembly} and {@code Backlog} hold back whatever needs its parts complete, for reading and
 *       copying alike.
 * </ul>
 *
 * <p>{@link karmi.serial.internal.constants} and {@link karmi.serial.internal.jdk} serve the codecs.
 *
 * <p>The path of a first message uses no lambda and no generated code, since each costs start-up time.
 */
@NullMarked
package karmi.serial.internal;

import org.jspecify.annotations.NullMarked;
