package karmi.transport.mpi;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import org.jspecify.annotations.Nullable;

/**
 * Sends packets without blocking. The bindings allocate an object for each {@code iSend}, so a small packet is padded
 * to fit a persistent request instead. The queues are linked by hand, so that a stack overflow cannot tear them.
 */
final class Sender {
    private static final int STEP = 16;

    /** Up to 256 bytes, which Open MPI usually completes at once. */
    static final int SMALL_SIZES = 16;

    private static final int MOST_SPARES = 128;

    /** A buffer and its request. */
    static final class Send {
        private final ByteBuffer buffer;
        private final @Nullable Prequest persistent;
        private Request request = MPI.REQUEST_NULL;
        private boolean busy;
        private @Nullable Send next;

        private Send(ByteBuffer buffer, @Nullable Prequest persistent) {
            this.buffer = buffer;
            this.persistent = persistent;
        }
    }

    private final Comm comm;
    private final Wakeups wakeups;
    private @Nullable Send spare;
    private int spares;

    /** The first of the ranks that have sends in flight. */
    private @Nullable Rank busy;

    Sender(Comm comm, Wakeups wakeups) {
        this.comm = comm;
        this.wakeups = wakeups;
    }

    /** Sends so many bytes from the buffer's position, which stays as it is. */
    void data(Rank to, int link, ByteBuffer from, int count) throws MPIException {
        Send send = take(to, Packet.DATA, link, count);
        send.buffer.put(Packet.HEADER, from, from.position(), count);
        post(to, send, count);
    }

    void signal(Rank to, int kind, int link, long value) throws MPIException {
        Send send = take(to, kind, link, Long.BYTES);
        send.buffer.putLong(Packet.HEADER, value);
        post(to, send, Long.BYTES);
    }

    private Send take(Rank to, int kind, int link, int length) throws MPIException {
        int size = (Packet.HEADER + length - 1) / STEP;
        Send send = size < SMALL_SIZES ? small(to, size) : null;
        if (send == null || send.busy) {
            send = large();
        }
        send.buffer.putInt(0, link).putShort(Packet.KIND_AT, (short) kind).putShort(Packet.LENGTH_AT, (short) length);
        return send;
    }

    private Send small(Rank to, int size) throws MPIException {
        Send send = to.smallSends[size];
        if (send == null) {
            ByteBuffer buffer = ByteBuffer.allocateDirect((size + 1) * STEP);
            send = new Send(buffer, comm.sendInit(buffer, buffer.capacity(), MPI.BYTE, to.number, Packet.TAG));
            to.smallSends[size] = send;
        }
        return send;
    }

    private Send large() {
        Send send = spare;
        if (send == null) {
            return new Send(ByteBuffer.allocateDirect(Packet.LARGEST), null);
        }
        spare = send.next;
        spares--;
        return send;
    }

    private void post(Rank to, Send send, int length) throws MPIException {
        Prequest persistent = send.persistent;
        send.busy = true;
        if (persistent == null) {
            send.request = comm.iSend(send.buffer, Packet.HEADER + length, MPI.BYTE, to.number, Packet.TAG);
        } else {
            persistent.start();
            if (persistent.test()) {
                send.busy = false;
                return;
            }
            send.request = persistent;
        }
        send.next = null;
        if (to.newest != null) {
            to.newest.next = send;
        } else {
            to.oldest = send;
            to.nextBusy = busy;
            busy = to;
        }
        to.newest = send;
        to.inFlight++;
    }

    /** Whether some send has yet to complete. It may need calls to MPI on this rank to do so. */
    boolean isBusy() {
        return busy != null;
    }

    /** Takes back the buffers of the sends that have completed. */
    void reap() throws MPIException {
        Rank before = null;
        for (Rank rank = busy; rank != null; rank = rank.nextBusy) {
            for (Send send = rank.oldest; send != null && send.request.test(); send = rank.oldest) {
                if (!rank.writers.isEmpty()) {
                    wakeups.wakeAll(rank.writers);
                }
                rank.oldest = send.next;
                rank.inFlight--;
                send.busy = false;
                if (send.persistent == null && spares < MOST_SPARES) {
                    send.next = spare;
                    spare = send;
                    spares++;
                }
            }
            if (rank.oldest != null) {
                before = rank;
                continue;
            }
            rank.newest = null;
            if (before == null) {
                busy = rank.nextBusy;
            } else {
                before.nextBusy = rank.nextBusy;
            }
        }
    }
}
