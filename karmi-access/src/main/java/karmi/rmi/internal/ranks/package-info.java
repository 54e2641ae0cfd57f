/**
 * How the ranks of {@code mpirun} or {@code srun} learn each other's hosts. It uses no other package of this module.
 */
@NullMarked
package karmi.rmi.internal.ranks;

import org.jspecify.annotations.NullMarked;
