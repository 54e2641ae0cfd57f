/**
 * What the host and the launcher tell this process: the files in {@code /proc}, the limit on descriptors, free ports,
 * and its rank under {@code mpirun} or the like. It may use {@code karmi.transport.internal.rank}.
 *
 * <p>It is for the project's own modules, and may change in any release.
 */
@NullMarked
package karmi.transport.spi.host;

import org.jspecify.annotations.NullMarked;
