package bench.mpi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** The peer: blocking sends and receives of one byte in a direct buffer, with MPI's locks for threads turned off. */
public final class PingPong {
    // Tags.
    private static final int TRIP = 0;
    private static final int REST = 1;
    private static final int END = 2;

    private final Comm world = MPI.COMM_WORLD;
    private final ByteBuffer buffer = MPI.newByteBuffer(Task.BULK_BYTES);

    private PingPong() {}

    public static void main(String[] args) throws IOException, MPIException, InterruptedException {
        MPI.Init(args);
        PingPong rank = new PingPong();
        if (MPI.COMM_WORLD.getRank() == 0) {
            Task.obey(rank::take);
            rank.tell(END);
        } else {
            rank.answer();
        }
        MPI.Finalize();
    }

    private List<Double> take(Task task) throws IOException, MPIException {
        int bytes = task == Task.BULK ? Task.BULK_BYTES : 1;
        List<Double> figures = task.time(count -> {
            for (int trip = 0; trip < count; trip++) {
                world.send(buffer, bytes, MPI.BYTE, 1, TRIP);
                world.recv(buffer, 1, MPI.BYTE, 1, TRIP);
            }
        });
        tell(REST);
        return figures;
    }

    private void tell(int tag) throws MPIException {
        world.send(buffer, 0, MPI.BYTE, 1, tag);
    }

    private void answer() throws MPIException, InterruptedException {
        for (int tag = REST; tag != END; ) {
            if (tag == TRIP) {
                world.send(buffer, 1, MPI.BYTE, 0, TRIP);
            } else {
                // A blocking receive would spin through the other contenders' turns.
                while (world.iProbe(0, MPI.ANY_TAG) == null) {
                    Thread.sleep(20);
                }
            }
            tag = world.recv(buffer, Task.BULK_BYTES, MPI.BYTE, 0, MPI.ANY_TAG).getTag();
        }
    }
}
