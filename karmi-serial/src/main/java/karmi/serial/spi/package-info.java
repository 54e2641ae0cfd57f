/**
 * What the layers above need of the serializer besides copying: access to private and final fields, the switch that
 * keeps the identity of constants, and which classes are the product's own. It may use this module's internal packages.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.serial.spi;

import org.jspecify.annotations.NullMarked;
