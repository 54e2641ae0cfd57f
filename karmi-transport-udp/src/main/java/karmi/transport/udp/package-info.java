/**
 * The UDP technology. {@code ReliableStream} and its parts make a reliable stream of datagrams, and touch neither a socket nor
 * a clock, and nor do {@code DatagramAuthenticator} and {@code HandshakeCookies}, which keep strangers and recordings out. {@code UdpLink}
 * gives them both. It may use {@code karmi.transport} and the JDK's datagram channels.
 */
@NullMarked
package karmi.transport.udp;

import org.jspecify.annotations.NullMarked;
