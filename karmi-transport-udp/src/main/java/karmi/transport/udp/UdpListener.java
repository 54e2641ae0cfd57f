package karmi.transport.udp;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.Entropy;
import karmi.transport.udp.internal.protocol.DatagramFormat;
import karmi.transport.udp.internal.protocol.ReliableStream;
import karmi.transport.udp.internal.security.DatagramAuthenticator;
import karmi.transport.udp.internal.security.DatagramSeal;
import karmi.transport.udp.internal.security.HandshakeCookies;
import org.jspecify.annotations.Nullable;

/**
 * A port, and the thread that accepts links on it. Each link gets a socket that is bound to the same port and connected
 * to its client, so the kernel sorts the datagrams, and only those of no link come here.
 *
 * <p>A datagram without the seal gets no answer. A recording gets at most one of its own size, and leaves no state.
 */
final class UdpListener extends MiddlewareThread implements Listener {
    private static final long RETRY_NANOS = 50_000_000;

    private final DatagramChannel channel;
    private final InetSocketAddress local;
    private final Consumer<Link> acceptor;
    private final @Nullable FaultInjector faults;
    private final byte[] key;
    private final DatagramSeal seal;
    private final HandshakeCookies cookies = new HandshakeCookies(Entropy.bytes(UdpTechnology.KEY_BYTES));

    /** A tag can only be checked on a whole datagram. */
    private final ByteBuffer datagram = ByteBuffer.allocateDirect(DatagramFormat.LARGEST + DatagramFormat.TRAILER);

    /** The number of each live link, by its peer. No other listener can have this port while there is one. */
    private final Map<InetSocketAddress, Long> links = new ConcurrentHashMap<>();

    private UdpListener(
            DatagramChannel channel,
            InetSocketAddress local,
            byte[] key,
            Consumer<Link> acceptor,
            @Nullable FaultInjector faults) {
        super("karmi-accept " + UdpTechnology.PREFIX + UdpSockets.describe(local), true);
        this.channel = channel;
        this.local = local;
        this.key = key;
        this.seal = DatagramSeal.server(key, placeOf(local));
        this.acceptor = acceptor;
        this.faults = faults;
    }

    /** The same for a later listener on this port, which can thus tell the clients of a dead one that it is gone. */
    private static long placeOf(InetSocketAddress local) {
        long place = local.getPort();
        for (byte part : local.getAddress().getAddress()) {
            place = (place + (part & 0xff)) * 0x9E37_79B9_7F4A_7C15L;
        }
        return place;
    }

    static Listener start(
            InetAddress host, PortRange ports, byte[] key, Consumer<Link> acceptor, @Nullable FaultInjector faults)
            throws IOException {
        DatagramChannel channel = UdpSockets.open(host);
        try {
            // Shared only once it is bound, so that two listeners never have the same port.
            bind(channel, host, ports);
            UdpSockets.sharePort(channel);
            int port = ((InetSocketAddress) channel.getLocalAddress()).getPort();
            UdpListener listener = new UdpListener(channel, new InetSocketAddress(host, port), key, acceptor, faults);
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
                if (seal.open(datagram.flip()) && peer.getPort() != 0 && !links.containsKey(peer)) {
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
        byte kind = datagram.get(DatagramFormat.KIND_AT);
        long link = datagram.getLong(DatagramFormat.LINK_AT);
        if (kind == DatagramFormat.DATA || kind == DatagramFormat.STATUS) {
            // A live link's datagram from another address is a recording, and a RESET for it would end that link.
            if (!links.containsValue(link)) {
                DatagramFormat.signal(datagram, DatagramFormat.RESET, link, 0);
                send(peer);
            }
        } else if (kind == DatagramFormat.OPEN && !cookies.isSpent(datagram)) {
            if (cookies.hasCookie(datagram, peer)) {
                accept(peer);
            } else {
                cookies.challenge(datagram, peer);
                send(peer);
            }
        }
    }

    private void send(InetSocketAddress peer) {
        seal.close(datagram);
        try {
            channel.send(datagram, peer);
        } catch (IOException ignored) {
            // As good as lost. A forged address that has no route must not make this thread pause.
        }
    }

    private void accept(InetSocketAddress peer) throws IOException {
        UdpLink accepted = open(peer);
        try {
            cookies.spend(datagram);
            acceptor.accept(accepted);
        } catch (RuntimeException | Error e) {
            accepted.close();
            throw e;
        }
    }

    private UdpLink open(InetSocketAddress peer) throws IOException {
        DatagramChannel own = UdpSockets.open(local.getAddress());
        try {
            own.configureBlocking(false);
            UdpSockets.sharePort(own);
            // Until it is connected it may catch another client's OPEN, which that client repeats.
            own.bind(local).connect(peer);
            ReliableStream protocol = ReliableStream.server(
                    datagram,
                    UdpTechnology.nonce(),
                    UdpTechnology.BUDGET,
                    UdpSockets.largestDatagram(own),
                    UdpSockets.largestWindow(own),
                    LinkTimer.now());
            DatagramAuthenticator authenticator = DatagramAuthenticator.server(key, seal, datagram, protocol.link());
            UdpLink link = new UdpLink(own, peer, protocol, authenticator, faults, links);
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
        return UdpTechnology.PREFIX + UdpSockets.describe(local);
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
