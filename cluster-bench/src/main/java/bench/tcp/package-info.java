/** Round trips between two JVMs on the loopback interface, beside JDK RMI and raw sockets. */
@NullMarked
package bench.tcp;

import org.jspecify.annotations.NullMarked;
