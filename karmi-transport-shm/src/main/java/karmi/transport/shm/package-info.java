/** The shared-memory technology, for JVMs of one user on one Linux host. It may use the transport layer and TCP. */
@NullMarked
package karmi.transport.shm;

import org.jspecify.annotations.NullMarked;
