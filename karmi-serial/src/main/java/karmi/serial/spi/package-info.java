/**
 * What the layers above need of the serializer besides copying: access to private and final fields, and the switch that
 * keeps the identity of constants. It may use this module's internal packages.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.serial.spi;

import org.jspecify.annotations.NullMarked;
