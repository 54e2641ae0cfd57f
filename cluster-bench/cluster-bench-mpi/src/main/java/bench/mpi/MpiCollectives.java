package bench.mpi;

import java.nio.DoubleBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** The peer: Open MPI's collective operations, with its locks for threads turned off. A single number is in a direct buffer. */
public final class MpiCollectives implements Collective.Rank {
    private final Intracomm world = MPI.COMM_WORLD;
    private final double[] array = new double[Collective.ELEMENTS];
    private final DoubleBuffer buffer = MPI.newDoubleBuffer(Collective.ELEMENTS);

    private MpiCollectives() {}

    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Collective.obey(MPI.COMM_WORLD.getRank(), new MpiCollectives());
        MPI.Finalize();
    }

    @Override
    public int[] share(int[] order) throws MPIException, InterruptedException {
        if (world.getRank() == 0) {
            world.send(order, order.length, MPI.INT, 1, 0);
            return order;
        }
        // A blocking receive would spin through the other contenders' turns. Over TCP, only some probes look at the
        // sockets.
        for (int probes = 1; world.iProbe(0, 0) == null; probes++) {
            if (probes % 10 == 0) {
                Thread.sleep(20);
            }
        }
        world.recv(order, order.length, MPI.INT, 0, 0);
        return order;
    }

    @Override
    public void repeat(Collective operation, int count) throws MPIException {
        for (int i = 0; i < count; i++) {
            switch (operation) {
                case BARRIER, SYNC -> world.barrier();
                case NUMBER -> world.allReduce(buffer, 1, MPI.DOUBLE, MPI.SUM);
                case ARRAY -> world.allReduce(array, array.length, MPI.DOUBLE, MPI.SUM);
                case BUFFER -> world.allReduce(buffer, array.length, MPI.DOUBLE, MPI.SUM);
            }
        }
    }
}
