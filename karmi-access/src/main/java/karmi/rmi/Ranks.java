package karmi.rmi;

import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.List;
import karmi.rmi.internal.ranks.RankHosts;

/**
 * This JVM's place among those that Open MPI's {@code mpirun} or Slurm's {@code srun} started. A JVM on its own is rank 0 of 1.
 *
 * <p>Ranks on several hosts learn each other's hosts through a directory that they share: {@code .karmi} in the user's home,
 * or the one that the property {@code karmi.rendezvous} names. A rank signs in at its first call of any method here.
 */
public final class Ranks {
    private Ranks() {}

    /** From 0 to {@code size() - 1}. */
    public static int rank() {
        return RankHosts.ofThisJob().rank();
    }

    public static int size() {
        return RankHosts.ofThisJob().size();
    }

    /**
     * A rank's host, as a registry's URL names it. Waits until that rank has signed in, for up to a minute or the property
     * {@code karmi.rendezvousMillis}.
     *
     * @throws RemoteException if it has not by then
     * @throws IndexOutOfBoundsException if there is no such rank
     */
    public static String host(int rank) throws RemoteException {
        return RankHosts.ofThisJob().hostOf(rank);
    }

    /** The {@link #host} of each rank, in their order. */
    public static List<String> hosts() throws RemoteException {
        List<String> hosts = new ArrayList<>();
        for (int rank = 0; rank < size(); rank++) {
            hosts.add(host(rank));
        }
        return List.copyOf(hosts);
    }
}
