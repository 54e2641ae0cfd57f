/**
 * Writes, reads and copies object graphs. An {@link karmi.serial.Encoder} and a {@link karmi.serial.Decoder} serve the
 * two ends of a connection, and a {@link karmi.serial.Copier} gives the same graph without bytes. The package does no
 * I/O and starts no thread; the layers above take part through {@link karmi.serial.ObjectPolicy}.
 *
 * <p>It may use {@code karmi.settings} and this module's internal packages.
 */
@NullMarked
package karmi.serial;

import org.jspecify.annotations.NullMarked;
