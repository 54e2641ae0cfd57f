/** Calls between two ranks, beside Open MPI's own Java ping-pong. Each contender is an mpirun job of its own. */
@NullMarked
package bench.mpi;

import org.jspecify.annotations.NullMarked;
