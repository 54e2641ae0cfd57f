/**
 * How a thread waits for links, which never block: {@code PollingPolicy} says how long it polls, and {@code
 * SelectorWaiter} then puts it to sleep. It may use {@code karmi.transport}, {@code host} and this module's internal
 * package.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.spi.waiting;

import org.jspecify.annotations.NullMarked;
