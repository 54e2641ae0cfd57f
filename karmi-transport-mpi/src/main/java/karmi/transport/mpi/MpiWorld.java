package karmi.transport.mpi;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.spi.security.Entropy;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The MPI job: a communicator that the program's own messages cannot meet, and how to wake each rank. */
final class MpiWorld {
    /** Open MPI looks for new TCP connections on every eighth test, so a thread makes so many before it pauses. */
    static final int TESTS = 8;

    /** A rank's entry is its host (8 bytes), then its wake-up port (4), address length (4), address (16), password. */
    private static final int PASSWORD_AT = 32;

    private static final int ENTRY = PASSWORD_AT + WakeupSocket.PASSWORD;

    private static final long COLLECTIVE_PAUSE_NANOS = 100_000;

    final Comm comm;
    final int self;
    final int size;

    /** Whether MPI was initialized here, and so is finalized here. */
    final boolean owned;

    private final ByteBuffer entries;
    private final long host = host();
    private final InetAddress wakeAddress;

    /** Collective. */
    MpiWorld(WakeupSocket.Target target) throws MPIException, IOException {
        owned = !MPI.isInitialized();
        if (owned && MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE) < MPI.THREAD_MULTIPLE) {
            throw new IOException("this Open MPI was built without MPI_THREAD_MULTIPLE");
        }
        comm = MPI.COMM_WORLD.iDup();
        await(comm.getRequest());
        comm.setErrhandler(MPI.ERRORS_RETURN);
        self = comm.getRank();
        size = comm.getSize();
        wakeAddress = target.address.getAddress();
        byte[] address = wakeAddress.getAddress();
        ByteBuffer entry = ByteBuffer.allocateDirect(ENTRY);
        entry.putLong(host)
                .putInt(target.address.getPort())
                .putInt(address.length)
                .put(address);
        entry.put(PASSWORD_AT, target.password);
        entries = ByteBuffer.allocateDirect(ENTRY * size);
        await(comm.iAllGather(entry, ENTRY, MPI.BYTE, entries, ENTRY, MPI.BYTE));
    }

    /** MPI's own waiting spins, which keeps the other ranks from the cores when those are few. */
    private static void await(Request request) throws MPIException {
        for (int tests = 1; !request.test(); tests++) {
            if (tests % TESTS == 0) {
                LockSupport.parkNanos(COLLECTIVE_PAUSE_NANOS);
            }
        }
    }

    /** Equal for ranks that share a loopback interface. */
    private static long host() {
        try {
            String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
            return hash(boot + Files.readSymbolicLink(Path.of("/proc/self/ns/net")));
        } catch (IOException e) {
            try {
                return hash(InetAddress.getLocalHost().getHostName());
            } catch (IOException unnamed) {
                return Entropy.nextLong();
            }
        }
    }

    private static long hash(String text) {
        long hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    PeerRank[] ranks() throws IOException {
        PeerRank[] ranks = new PeerRank[size];
        for (int rank = 0; rank < size; rank++) {
            int entry = rank * ENTRY;
            byte[] bytes = new byte[entries.getInt(entry + 12)];
            entries.get(entry + 16, bytes);
            InetAddress address = InetAddress.getByAddress(bytes);
            boolean local = address.isLoopbackAddress() || wakeAddress.isLoopbackAddress();
            boolean reachable =
                    bytes.length == wakeAddress.getAddress().length && (!local || entries.getLong(entry) == host);
            byte[] password = new byte[WakeupSocket.PASSWORD];
            entries.get(entry + PASSWORD_AT, password);
            InetSocketAddress target = new InetSocketAddress(address, entries.getInt(entry + 8));
            ranks[rank] = new PeerRank(rank, reachable ? new WakeupSocket.Target(target, password) : null);
        }
        return ranks;
    }

    static IOException failed(MPIException cause) {
        return new IOException("MPI failed: " + cause.getMessage(), cause);
    }
}
