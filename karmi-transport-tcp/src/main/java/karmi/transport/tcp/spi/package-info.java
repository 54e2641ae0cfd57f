/**
 * TCP links and TLS under a shared key, for the modules that open sockets of their own. It may use {@code
 * karmi.transport} and this module's internal package.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.tcp.spi;

import org.jspecify.annotations.NullMarked;
