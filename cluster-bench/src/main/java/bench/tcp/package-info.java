/**
 * Round trips between two JVMs on the loopback interface, beside JDK RMI and raw sockets.
 *
 * <p>It may use {@code bench}, KaRMI's modules and gRPC.
 */
@NullMarked
package bench.tcp;

import org.jspecify.annotations.NullMarked;
