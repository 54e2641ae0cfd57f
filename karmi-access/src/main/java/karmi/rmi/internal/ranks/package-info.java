/** How the ranks of {@code mpirun} or {@code srun} learn each other's hosts. */
@NullMarked
package karmi.rmi.internal.ranks;

import org.jspecify.annotations.NullMarked;
