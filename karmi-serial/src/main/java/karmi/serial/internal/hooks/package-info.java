/**
 * Classes with {@code writeObject}, {@code readObject} or {@code Externalizable}: the streams that these hooks get, and
 * the reading of fields from another version of a class. It may use {@code graph} and the packages below that.
 */
@NullMarked
package karmi.serial.internal.hooks;

import org.jspecify.annotations.NullMarked;
