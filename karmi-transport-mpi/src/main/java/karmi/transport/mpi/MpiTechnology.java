package karmi.transport.mpi;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.host.PortRange;
import org.jspecify.annotations.Nullable;

/**
 * Links between the ranks of one MPI job. Addresses read {@code mpi:RANK:LISTENER}.
 *
 * <p>The first {@link #listen} in a JVM is collective: it returns once every rank has made its own. It initializes MPI
 * unless the program has. If it did, MPI is finalized when the JVM is exiting and its last listener is closed.
 */
public final class MpiTechnology implements Technology {
    static final String PREFIX = "mpi:";

    /** One for the JVM, as MPI is. Written under the class's lock. */
    private static volatile @Nullable LinkMultiplexer multiplexer;

    /** MPI cannot be initialized a second time. Guarded by the class. */
    private static @Nullable String failure;

    private final InetAddress wakeAddress;
    private final PortRange ports;

    /** Only the ranks on this host can wake this one. Messages from others are found by a timer. */
    public MpiTechnology() {
        this(InetAddress.getLoopbackAddress());
    }

    /**
     * Other ranks wake this one with a datagram to this address. The first technology to listen decides for the JVM.
     *
     * @param wakeAddress the address of one of this host's interfaces, which the other hosts can reach
     */
    public MpiTechnology(InetAddress wakeAddress) {
        this(wakeAddress, 0, 0);
    }

    /** As {@link #MpiTechnology(InetAddress)}, on the first free UDP port of a range. 0 and 0 mean any port. */
    public MpiTechnology(InetAddress wakeAddress, int firstPort, int lastPort) {
        if (wakeAddress.isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "Other ranks could not send to " + wakeAddress + "; give the address of one interface");
        }
        this.wakeAddress = wakeAddress;
        ports = new PortRange(firstPort, lastPort);
    }

    @Override
    public String scheme() {
        return "mpi";
    }

    @Override
    public int rank() {
        return 5;
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        return start(wakeAddress, ports).listen(acceptor);
    }

    private static synchronized LinkMultiplexer start(InetAddress wakeAddress, PortRange ports) throws IOException {
        LinkMultiplexer started = multiplexer;
        if (started != null) {
            return started;
        }
        if (failure != null) {
            throw new IOException(failure);
        }
        MpiStartupCheck.check();
        WakeupSocket wakeupSocket = new WakeupSocket(wakeAddress, ports);
        try {
            started = ProgressThread.begin(wakeupSocket);
        } catch (IOException e) {
            failure = e.getMessage();
            throw e;
        }
        multiplexer = started;
        return started;
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        int colon = address.lastIndexOf(':');
        if (!address.startsWith(PREFIX) || colon < PREFIX.length()) {
            throw malformed(address, null);
        }
        int rank;
        int listener;
        try {
            rank = Integer.parseInt(address.substring(PREFIX.length(), colon));
            listener = Integer.parseUnsignedInt(address.substring(colon + 1), 16);
        } catch (NumberFormatException e) {
            throw malformed(address, e);
        }
        LinkMultiplexer started = multiplexer;
        if (started == null) {
            throw new IOException("MPI has not been started here: a rank must listen before it connects");
        }
        return started.connect(rank, listener, timeout);
    }

    private static IOException malformed(String address, @Nullable Exception cause) {
        return new IOException("the address " + address + " does not have the form mpi:RANK:LISTENER", cause);
    }
}
