/**
 * What the project's higher modules need of the access layer. It can change in any release.
 *
 * <p>It may use this module's internal packages and {@code karmi-reference}.
 */
@NullMarked
package karmi.access.spi;

import org.jspecify.annotations.NullMarked;
