/**
 * Makes a reliable, ordered stream of datagrams: acknowledgement, retransmission, flow control and congestion control.
 * {@code ReliableStream} is one end. Nothing here touches a socket, a clock or a lock, so a test can simulate the
 * network. It uses no other package of this module.
 */
@NullMarked
package karmi.transport.udp.internal.protocol;

import org.jspecify.annotations.NullMarked;
