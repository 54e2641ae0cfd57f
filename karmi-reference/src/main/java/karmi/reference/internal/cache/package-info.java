/**
 * Keeps copies of an object at its readers consistent with its home. The layer above says what an object's state is, and
 * carries the messages. {@code ReaderLeases}, {@code CopyValidity}, {@code InvalidationRound} and {@code CacheBackoff} are the protocol's state, and do no I/O.
 */
@NullMarked
package karmi.reference.internal.cache;

import org.jspecify.annotations.NullMarked;
