/**
 * Keeps copies of an object at its readers consistent with its home, by the {@code LeaseBasedCacheProtocol}. The layer above
 * says what an object's state is, and carries the messages. It may use {@code spi.analysis}, {@code internal.cache}
 * and {@code internal.multicast}.
 */
@NullMarked
package karmi.reference.spi.cache;

import org.jspecify.annotations.NullMarked;
