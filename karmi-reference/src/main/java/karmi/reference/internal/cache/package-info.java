/**
 * Both sides of the lease protocol of {@code spi.cache}. {@code LeasedProvider} grants and renews leases at an
 * object's home, and {@code LeasedReplica} asks for them at a reader. {@code ReaderLeases}, {@code CopyValidity} and
 * {@code CacheBackoff} are the protocol's state, and do no I/O. It uses no other internal package.
 */
@NullMarked
package karmi.reference.internal.cache;

import org.jspecify.annotations.NullMarked;
