/**
 * What aggregated code calls. Class files that were rewritten ahead of time depend on it, and on the text of their scripts.
 *
 * <p>It may use {@code karmi.access.spi} and {@code karmi-reference}.
 */
@NullMarked
package karmi.access.gen;

import org.jspecify.annotations.NullMarked;
