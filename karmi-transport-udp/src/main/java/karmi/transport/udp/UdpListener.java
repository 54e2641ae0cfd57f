package karmi.transport.udp;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.internal.OwnThread;
import karmi.transport.internal.PortRange;
import org.jspecify.annotations.Nullable;

/**
 * A port, and the thread that accepts links on it. Each link gets a socket that is bound to the same port and connected
 * to its client, so the kernel sorts the datagrams, and only those of no link come here.
 */
final class UdpListener extends OwnThread implements Listener {
    private static final long RETRY_NANOS = 50_000_000;
    private static final int REMEMBERED = 1024;

    private final DatagramChannel channel;
    private final InetSocketAddress local;
    private final Consumer<Link> acceptor;
    private final @Nullable Faults faults;
    private final ByteBuffer datagram = ByteBuffer.allocateDirect(Datagram.HEADER);
    private final Set<InetSocketAddress> peers = ConcurrentHashMap.newKeySet();

    /** The ports and nonces of the latest clients, oldest first, so that a late duplicate opens no second link. */
    private final Set<Long> answered = new LinkedHashSet<>();

    private UdpListener(
            DatagramChannel channel, InetSocketAddress local, Consumer<Link> acceptor, @Nullable Faults faults) {
        super("karmi-accept " + UdpTechnology.PREFIX + Sockets.describe(local), true);
        this.channel = channel;
        this.local = local;
        this.acceptor = acceptor;
        this.faults = faults;
    }

    static Listener start(InetAddress host, PortRange ports, Consumer<Link> acceptor, @Nullable Faults faults)
            throws IOException {
        DatagramChannel channel = Sockets.open(host);
        try {
            // Shared only once it is bound, so that two listeners never have the same port.
            bind(channel, host, ports);
            Sockets.sharePort(channel);
            int port = ((InetSocketAddress) channel.getLocalAddress()).getPort();
            UdpListener listener = new UdpListener(channel, new InetSocketAddress(host, port), acceptor, faults);
            listener.start();
            return listener;
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    private static void bind(DatagramChannel channel, InetAddress host, PortRange ports) throws IOException {
        try {
            ports.bindFirstFree(port -> channel.bind(new InetSocketAddress(host, port)));
        } catch (BindException e) {
            String range = ports.isAny() ? "" : " from " + ports.first() + " to " + ports.last();
            String message = "no UDP port" + range + " can be had on " + host.getHostAddress();
            throw (IOException) new BindException(message + ": " + e.getMessage()).initCause(e);
        }
    }

    @Override
    public void run() {
        while (channel.isOpen()) {
            try {
                InetSocketAddress peer = (InetSocketAddress) channel.receive(datagram.clear());
                if (Datagram.isValid(datagram.flip()) && peer.getPort() != 0 && !peers.contains(peer)) {
                    answer(peer);
                }
            } catch (IOException | OutOfMemoryError e) {
                // Descriptors, threads or memory are short, or the socket was closed, which ends the loop.
                if (channel.isOpen()) {
                    LockSupport.parkNanos(RETRY_NANOS);
                }
            }
        }
    }

    private void answer(InetSocketAddress peer) throws IOException {
        byte kind = datagram.get(Datagram.KIND_AT);
        long link = datagram.getLong(Datagram.LINK_AT);
        if (kind == Datagram.DATA || kind == Datagram.STATUS) {
            Datagram.signal(datagram, Datagram.RESET, link, 0);
            channel.send(datagram, peer);
        } else if (kind == Datagram.OPEN && !answered.contains(link ^ peer.getPort())) {
            UdpLink accepted = open(peer);
            try {
                answered.add(link ^ peer.getPort());
                if (answered.size() > REMEMBERED) {
                    answered.remove(answered.iterator().next());
                }
                acceptor.accept(accepted);
            } catch (RuntimeException | Error e) {
                accepted.close();
                throw e;
            }
        }
    }

    private UdpLink open(InetSocketAddress peer) throws IOException {
        DatagramChannel own = Sockets.open(local.getAddress());
        try {
            own.configureBlocking(false);
            Sockets.sharePort(own);
            // Until it is connected it may catch another client's OPEN, which that client repeats.
            own.bind(local).connect(peer);
            Protocol protocol = Protocol.server(
                    datagram,
                    UdpTechnology.nonce(),
                    UdpTechnology.COMMONS,
                    Sockets.largestDatagram(own),
                    Sockets.largestWindow(own),
                    LinkTimer.now());
            UdpLink link = new UdpLink(own, peer, protocol, faults, peers);
            link.start();
            return link;
        } catch (IOException | RuntimeException | Error e) {
            own.close();
            throw e;
        }
    }

    /** Ignored: an interrupt, such as one for the whole thread group, would close the socket. */
    @Override
    public void interrupt() {}

    @Override
    public String address() {
        return UdpTechnology.PREFIX + Sockets.describe(local);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // The socket is unusable either way.
        }
        awaitEnd();
    }
}
