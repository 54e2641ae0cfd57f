/**
 * Finds the objects in static fields whose identity a copy must keep, and finds the receiver's object for each.
 *
 * <p>{@code StaticFields} reports the values as classes are initialized, and {@code Constants} files them by class and by
 * name. A {@code Constant} decides once whether its identity matters, from what the program's {@code Comparisons} and
 * its own {@code Contents} show. None of this happens in a JVM that has not called {@code Constants.enable}.
 */
@NullMarked
package karmi.serial.internal.constants;

import org.jspecify.annotations.NullMarked;
