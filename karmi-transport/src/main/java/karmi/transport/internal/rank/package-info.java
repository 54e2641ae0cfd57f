/**
 * Finds out whether {@code mpirun}, {@code srun} or the like started this process as one rank of several. It reads the
 * environment and {@code /proc}, and asks the launcher's daemon on this host for what those do not say.
 *
 * <p>It may use {@code karmi.transport.spi.host}.
 */
@NullMarked
package karmi.transport.internal.rank;

import org.jspecify.annotations.NullMarked;
