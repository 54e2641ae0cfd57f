/**
 * The UDP technology. {@code Protocol} and its parts make a reliable stream of datagrams, and touch neither a socket nor
 * a clock. {@code UdpLink} gives them both. It may use {@code karmi.transport} and the JDK's datagram channels.
 */
@NullMarked
package karmi.transport.udp;

import org.jspecify.annotations.NullMarked;
