/**
 * What serialization knows of the JDK's insides: its support for serialization libraries, its immutable classes and
 * collection views, and how to take apart and rebuild the everyday values that are not {@code Serializable}. It knows
 * nothing of graphs or the wire, and uses no other internal package.
 */
@NullMarked
package karmi.serial.internal.jdk;

import org.jspecify.annotations.NullMarked;
