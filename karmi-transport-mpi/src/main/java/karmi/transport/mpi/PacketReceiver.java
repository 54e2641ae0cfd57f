package karmi.transport.mpi;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import org.jspecify.annotations.Nullable;

/** A ring of persistent receives. MPI matches them in the order of their starts, which keeps each rank's packets so. */
final class PacketReceiver {
    private static final int SLOTS = 32;

    private final ByteBuffer[] buffers = new ByteBuffer[SLOTS];
    private final Prequest[] requests = new Prequest[SLOTS];
    private int next;

    /** The slot that was emptied last and is not yet started again, or -1. Its packet is acted on sooner that way. */
    private int spent = -1;

    PacketReceiver(Comm comm) throws MPIException {
        for (int slot = 0; slot < SLOTS; slot++) {
            buffers[slot] = ByteBuffer.allocateDirect(MpiPacket.LARGEST);
            requests[slot] = comm.recvInit(buffers[slot], MpiPacket.LARGEST, MPI.BYTE, MPI.ANY_SOURCE, MpiPacket.TAG);
            requests[slot].start();
        }
    }

    /** The next packet, if it has arrived. It is the same one until {@link #advance}. */
    @Nullable
    ByteBuffer peek() throws MPIException {
        if (spent >= 0) {
            requests[spent].start();
            spent = -1;
        }
        return requests[next].test() ? buffers[next] : null;
    }

    void advance() {
        spent = next;
        next = (next + 1) % SLOTS;
    }

    void close() throws MPIException {
        for (Prequest request : requests) {
            if (!request.test()) {
                request.cancel();
            }
            request.free();
        }
    }
}
