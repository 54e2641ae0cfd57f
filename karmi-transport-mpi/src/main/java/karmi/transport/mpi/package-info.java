/**
 * The MPI technology. It may use {@code karmi.transport}, Open MPI's Java bindings, and a datagram socket to wake a rank.
 * The {@code LinkMultiplexer}'s monitor guards all MPI calls and the state of all links.
 */
@NullMarked
package karmi.transport.mpi;

import org.jspecify.annotations.NullMarked;
