package mpitests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.mpi.MpiTechnology;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The main class of each rank. The argument names the scenario. */
final class Ranks {
    private static final int ADDRESS = 32;

    private Ranks() {}

    public static void main(String[] args) {
        try {
            switch (args[0]) {
                case "links" -> new LinkScenario(new MpiTechnology()).run();
                case "timer" -> new LinkScenario(new MpiTechnology(addressOfOwnFamily())).run();
                case "calls" -> new CallScenario().run();
                case "status" -> endWithStatus();
                case "halt" -> halt();
                default -> throw new IllegalArgumentException(args[0]);
            }
        } catch (Throwable e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    /** No datagram gets from one of these to the other. */
    private static InetAddress addressOfOwnFamily() throws IOException {
        return InetAddress.getByName(System.getenv("OMPI_COMM_WORLD_RANK").equals("0") ? "127.0.0.1" : "::1");
    }

    /** Every rank's address. It travels on the program's own communicator, beside the technology's. */
    static List<String> gather(String address) throws MPIException {
        int size = MPI.COMM_WORLD.getSize();
        ByteBuffer own = ByteBuffer.allocateDirect(ADDRESS).put(address.getBytes(StandardCharsets.US_ASCII));
        ByteBuffer all = ByteBuffer.allocateDirect(ADDRESS * size);
        Request request = MPI.COMM_WORLD.iAllGather(own, ADDRESS, MPI.BYTE, all, ADDRESS, MPI.BYTE);
        while (!request.test()) {
            LockSupport.parkNanos(100_000);
        }
        List<String> addresses = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) {
            addresses.add(StandardCharsets.US_ASCII
                    .decode(all.slice(rank * ADDRESS, ADDRESS))
                    .toString()
                    .trim());
        }
        return addresses;
    }

    private static void endWithStatus() throws IOException, MPIException {
        new MpiTechnology().listen(Link::close).close();
        // Closing the last listener does not end MPI.
        try (Listener again = new MpiTechnology().listen(Link::close)) {
            assertThat(gather(again.address())).hasSize(2).doesNotHaveDuplicates();
        }
        System.exit(3 * MPI.COMM_WORLD.getRank());
    }

    /** Rank 0 ends in good order, and finds that rank 1 has halted. */
    private static void halt() throws IOException, MPIException, InterruptedException {
        MpiTechnology technology = new MpiTechnology();
        BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
        try (Listener listener = technology.listen(accepted::add)) {
            List<String> addresses = gather(listener.address());
            if (MPI.COMM_WORLD.getRank() == 1) {
                technology.connect(addresses.get(0), LinkScenario.LIMIT);
                Runtime.getRuntime().halt(5);
            }
            accepted.take().close();
        }
    }
}
