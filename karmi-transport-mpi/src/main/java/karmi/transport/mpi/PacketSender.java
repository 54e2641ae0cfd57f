package karmi.transport.mpi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.jspecify.annotations.Nullable;

/**
 * Sends packets without blocking. It uses no persistent requests, since Open MPI has its shortcut for small messages
 * only in {@code iSend}. The queues are linked by hand, so that a stack overflow cannot tear them.
 */
final class PacketSender {
    private static final int MOST_SPARES = 128;

    /** A buffer, and the request that is sending it. */
    static final class Send extends Request {
        private static final VarHandle HANDLE = findHandle();

        private final ByteBuffer buffer = ByteBuffer.allocateDirect(MpiPacket.LARGEST);
        private @Nullable Send next;

        private Send() {
            super(0);
        }

        /** The field is for subclasses, but Java lets one read it only in its own instances. */
        private static VarHandle findHandle() {
            try {
                return MethodHandles.privateLookupIn(Request.class, MethodHandles.lookup())
                        .findVarHandle(Request.class, "handle", long.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("these are not Open MPI's Java bindings", e);
            }
        }

        /** Takes over the handle of the new request, which then goes nowhere, so the JIT does not allocate it. */
        private void start(Comm comm, int rank, int size) throws MPIException {
            handle = (long) HANDLE.get(comm.iSend(buffer, size, MPI.BYTE, rank, MpiPacket.TAG));
        }
    }

    private final Comm comm;
    private final PendingWakeups wakeups;
    private @Nullable Send spare = new Send();
    private int spares = 1;

    /** The first of the ranks that have sends in flight. */
    private @Nullable PeerRank busy;

    PacketSender(Comm comm, PendingWakeups wakeups) {
        this.comm = comm;
        this.wakeups = wakeups;
    }

    /** Sends so many bytes from the buffer's position, which stays as it is. */
    void data(PeerRank to, int link, ByteBuffer from, int count) throws MPIException {
        Send send = prepare(MpiPacket.DATA, link, count);
        send.buffer.put(MpiPacket.HEADER, from, from.position(), count);
        post(to, send, count);
    }

    void signal(PeerRank to, int kind, int link, long value) throws MPIException {
        Send send = prepare(kind, link, Long.BYTES);
        send.buffer.putLong(MpiPacket.HEADER, value);
        post(to, send, Long.BYTES);
    }

    /** Returns the first spare, which stays one unless its send takes time. */
    private Send prepare(int kind, int link, int length) {
        Send send = spare;
        if (send == null) {
            send = new Send();
            spare = send;
            spares++;
        }
        send.buffer.putInt(0, link).putShort(MpiPacket.KIND_AT, (short) kind).putShort(MpiPacket.LENGTH_AT, (short)
                length);
        return send;
    }

    private void post(PeerRank to, Send send, int length) throws MPIException {
        send.start(comm, to.number, MpiPacket.HEADER + length);
        // The test needs less stack than the start did.
        if (to.newest == null && send.test()) {
            return;
        }
        spare = send.next;
        spares--;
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
        PeerRank before = null;
        for (PeerRank rank = busy; rank != null; rank = rank.nextBusy) {
            for (Send send = rank.oldest; send != null && send.test(); send = rank.oldest) {
                if (!rank.writers.isEmpty()) {
                    wakeups.wakeAll(rank.writers);
                }
                rank.oldest = send.next;
                if (rank.oldest == null) {
                    rank.newest = null;
                }
                rank.inFlight--;
                if (spares < MOST_SPARES) {
                    send.next = spare;
                    spare = send;
                    spares++;
                }
            }
            if (rank.oldest != null) {
                before = rank;
            } else if (before == null) {
                busy = rank.nextBusy;
            } else {
                before.nextBusy = rank.nextBusy;
            }
        }
    }
}
