/**
 * The implementation of {@link karmi.serial}. Each package may use those before it in this list.
 *
 * <ol>
 *   <li>{@code jdk}: the JDK's private members, and its values that are not {@code Serializable}.
 *   <li>{@code constants}: the objects in static fields whose identity a copy keeps.
 *   <li>{@code wire}: primitives, segments and class descriptions as bytes.
 *   <li>{@code model}: a class's serial fields and hooks, and the comparison of two versions of it.
 *   <li>{@code assembly}: the objects of one graph by handle, and the work on them that has to wait.
 *   <li>{@code graph}: the traversals that write, read and copy, and the {@code Codec} that they call for each object.
 *   <li>{@code hooks}, {@code fields} and {@code jdkcodec}: the codecs for classes with serialization hooks, for plain
 *       classes and records, and for the JDK's classes.
 *   <li>{@code codec}: the choice of a codec for each class.
 * </ol>
 *
 * <p>The path of a first message uses no lambda and no generated code, since each costs start-up time.
 */
@NullMarked
package karmi.serial.internal;

import org.jspecify.annotations.NullMarked;
