/**
 * Invalidates the copies of all readers with one datagram. A reader counts as invalidated only once it has said so;
 * whatever datagrams do not settle is left to calls. {@code InvalidationSender}, {@code ReaderReachability} and {@code
 * InvalidationReceiver} are the protocol, and do no I/O. It uses no other internal package.
 */
@NullMarked
package karmi.reference.internal.multicast;

import org.jspecify.annotations.NullMarked;
