/**
 * The UDP technology. {@code UdpLink} gives a socket and a clock to the state machines in {@code internal.protocol} and
 * {@code internal.security}, and {@code LinkTimer} drives the links that no thread is using. It may use {@code
 * karmi.transport} and the JDK's datagram channels.
 */
@NullMarked
package karmi.transport.udp;

import org.jspecify.annotations.NullMarked;
