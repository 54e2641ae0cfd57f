/**
 * The parts of {@code karmi.transport.spi} that no other module sees: the selector that waiters share, and the checks
 * on a program's own technology. It may use {@code karmi.transport} and its {@code spi}.
 */
@NullMarked
package karmi.transport.internal;

import org.jspecify.annotations.NullMarked;
