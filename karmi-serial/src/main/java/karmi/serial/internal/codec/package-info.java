/**
 * Decides how each class is copied. {@code CodecSelector} chooses the codec for a local class, {@code DescribedClasses}
 * for the peer's version of it, and {@code FilteringReader} first asks a serial filter. The codecs for arrays, enums,
 * and replaced or refused objects are here too. It may use all other internal packages.
 */
@NullMarked
package karmi.serial.internal.codec;

import org.jspecify.annotations.NullMarked;
