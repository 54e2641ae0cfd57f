/**
 * The bytes of a message: primitives, strings, tags and class descriptions, cut into segments and compressed where that
 * pays. It knows nothing of object graphs, and uses no other internal package.
 */
@NullMarked
package karmi.serial.internal.wire;

import org.jspecify.annotations.NullMarked;
