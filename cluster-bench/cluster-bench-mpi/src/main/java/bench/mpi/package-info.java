/**
 * Calls between two ranks, beside Open MPI's own Java ping-pong, and collectives beside Open MPI's and PCJ's. Each contender is a job of its own.
 *
 * <p>It may use {@code cluster-bench}, KaRMI's modules, {@code jp.sync}, PCJ and Open MPI's Java bindings.
 */
@NullMarked
package bench.mpi;

import org.jspecify.annotations.NullMarked;
