/**
 * Finds the objects in static fields whose identity a copy must keep, and finds the receiver's object for each. Of the
 * internal packages it may use {@code jdk}.
 *
 * <p>{@code StaticFieldWatcher} reports the values as classes are initialized, and {@code ConstantRegistry} files them
 * by class and by name. A {@code StaticConstant} decides once whether its identity matters, from what the program's
 * {@code IdentityComparisons} and its own {@code ConstantContents} show. None of this happens in a JVM that has not
 * called {@link karmi.serial.spi.ConstantIdentity#enable}.
 */
@NullMarked
package karmi.serial.internal.constants;

import org.jspecify.annotations.NullMarked;
