package karmi.transport.mpi;

import java.io.IOException;
import mpi.MPI;
import mpi.MPIException;

/** Checks what can be checked before MPI starts, since a failure in {@code MPI_Init} ends the process. */
final class MpiStartupCheck {
    /** What Open MPI's own launcher, a PMIx launcher and a PMI launcher tell their ranks. */
    private static final String[] RANK_VARIABLES = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"};

    private MpiStartupCheck() {}

    static void check() throws IOException {
        try {
            Loaded.check();
        } catch (LinkageError e) {
            throw new IOException(
                    "Open MPI's Java bindings cannot be loaded (" + e + "). They need mpi.jar on the class path, and "
                            + System.mapLibraryName("mpi_java") + " on java.library.path; make mpi provides both",
                    e);
        }
    }

    private static boolean isRank() {
        for (String variable : RANK_VARIABLES) {
            if (System.getenv(variable) != null) {
                return true;
            }
        }
        return false;
    }

    /** A class of its own, because it cannot be linked without the bindings. */
    private static final class Loaded {
        static void check() throws IOException {
            try {
                if (MPI.isFinalized()) {
                    throw new IOException("the program has already finalized MPI");
                }
                if (!MPI.isInitialized()) {
                    if (!isRank()) {
                        throw new IOException("this process is not an MPI rank; start it with mpirun");
                    }
                } else if (MPI.queryThread() < MPI.THREAD_MULTIPLE) {
                    throw new IOException("the program has initialized MPI without support for threads;"
                            + " use MPI.InitThread with MPI.THREAD_MULTIPLE");
                }
            } catch (MPIException e) {
                throw MpiWorld.failed(e);
            }
        }
    }
}
