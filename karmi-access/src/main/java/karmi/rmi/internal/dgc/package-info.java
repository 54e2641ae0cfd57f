/**
 * Distributed garbage collection by leases. A client's {@code ClientLease} reports its stubs and renews its lease, and
 * the server's {@code LeaseTable} ends the leases that are not renewed. It may use {@code config}.
 */
@NullMarked
package karmi.rmi.internal.dgc;

import org.jspecify.annotations.NullMarked;
