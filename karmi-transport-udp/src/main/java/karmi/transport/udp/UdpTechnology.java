package karmi.transport.udp;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.settings.KarmiSettings;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.waiting.SelectorWaiter;
import karmi.transport.udp.internal.protocol.ReliableStream;
import karmi.transport.udp.internal.protocol.SharedLinkBudget;
import karmi.transport.udp.internal.security.DatagramAuthenticator;
import org.jspecify.annotations.Nullable;

/**
 * Reliable links over UDP, on which a reply acknowledges its request. Addresses read {@code udp:127.0.0.1:4711} or
 * {@code udp:[::1]:4711}.
 *
 * <p>Every datagram is encrypted and authenticated under the key that an endpoint gives to {@link #keyed}. Used without
 * an endpoint, a technology has a key that anyone knows.
 *
 * <p>The constructors read the system property {@code karmi.udp.faults}, and throw {@link IllegalArgumentException} if
 * it is malformed.
 */
public final class UdpTechnology implements Technology {
    static final String PREFIX = "udp:";
    public static final int KEY_BYTES = 16;
    static final SharedLinkBudget BUDGET =
            new SharedLinkBudget(Runtime.getRuntime().maxMemory() / 8);

    /** How long a client first stays on a port from which it gets no answer. */
    private static final long FIRST_PORT_NANOS = 200_000_000;

    private final InetAddress local;
    private final PortRange ports;
    private final @Nullable FaultInjector faults;
    private final byte[] key;

    /** Listens on a free port of the loopback interface, so that no other host can connect. */
    public UdpTechnology() {
        this(InetAddress.getLoopbackAddress(), 0, 0);
    }

    /**
     * Listens on this address, which is also the one that peers are told. Each listener takes the first free port of the
     * range for all its links; 0 and 0 mean any port. Links that this end opens use neither the address nor the range.
     */
    public UdpTechnology(InetAddress local, int firstPort, int lastPort) {
        if (local.isAnyLocalAddress() || local.isMulticastAddress()) {
            throw new IllegalArgumentException(
                    "Peers could not connect to " + local.getHostAddress() + "; give the address of one interface");
        }
        this.local = local;
        ports = new PortRange(firstPort, lastPort);
        faults = FaultInjector.parse(KarmiSettings.UDP_FAULTS.get());
        key = new byte[KEY_BYTES];
    }

    private UdpTechnology(UdpTechnology plain, byte[] key) {
        local = plain.local;
        ports = plain.ports;
        faults = plain.faults;
        this.key = key;
    }

    @Override
    public Technology keyed(byte[] key) {
        if (key.length < KEY_BYTES) {
            throw new IllegalArgumentException("A key needs " + KEY_BYTES + " bytes, but this one has " + key.length);
        }
        return new UdpTechnology(this, key.clone());
    }

    @Override
    public String scheme() {
        return "udp";
    }

    @Override
    public int rank() {
        return -10;
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        return UdpListener.start(local, ports, key, acceptor, faults);
    }

    /** @throws SocketTimeoutException if no answer comes in time, as from a listener with another key */
    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        InetSocketAddress remote = parse(address);
        // The server may still hold a link to a dead client that had the same port, and that link takes the datagrams.
        for (long stay = FIRST_PORT_NANOS; ; stay *= 2) {
            UdpLink link = open(remote);
            try (SelectorWaiter waiter = new SelectorWaiter()) {
                long now = System.nanoTime();
                if (await(link, waiter, now + Math.min(stay, deadline - now))) {
                    return link;
                }
                if (!link.abandonIfUnanswered()) {
                    if (await(link, waiter, deadline)) {
                        return link;
                    }
                    throw timedOut(link, timeout, "");
                }
                if (System.nanoTime() - deadline >= 0) {
                    throw timedOut(link, timeout, "; it may have a different secret, or be frozen or cut off");
                }
            } catch (IOException | RuntimeException | Error e) {
                link.abandon();
                throw e;
            }
        }
    }

    private static boolean await(UdpLink link, SelectorWaiter waiter, long deadline) throws IOException {
        while (!link.finishConnect(waiter)) {
            if (!waiter.sleepUntil(deadline)) {
                return false;
            }
        }
        return true;
    }

    private static IOException timedOut(UdpLink link, Duration timeout, String guess) {
        IOException error = link.lastError();
        return new SocketTimeoutException("no answer within " + timeout.toMillis() + " ms"
                + (error == null ? guess : " (" + error.getMessage() + ")"));
    }

    private UdpLink open(InetSocketAddress remote) throws IOException {
        DatagramChannel channel = UdpSockets.open(remote.getAddress());
        try {
            channel.configureBlocking(false);
            if (channel.connect(remote).getLocalAddress().equals(remote)) {
                // The port was free, and the system happened to give it to this very socket.
                throw new ConnectException("nothing listens on UDP port " + UdpSockets.describe(remote));
            }
            ReliableStream protocol = ReliableStream.client(
                    nonce(),
                    BUDGET,
                    UdpSockets.largestDatagram(channel),
                    UdpSockets.largestWindow(channel),
                    LinkTimer.now());
            UdpLink link = new UdpLink(
                    channel, remote, protocol, DatagramAuthenticator.client(key, Entropy.nextLong()), faults, null);
            link.start();
            return link;
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    static int nonce() {
        return (int) Entropy.nextLong();
    }

    private static InetSocketAddress parse(String address) throws IOException {
        int colon = address.lastIndexOf(':');
        if (!address.startsWith(PREFIX) || colon <= PREFIX.length()) {
            throw malformed(address, null);
        }
        String host = address.substring(PREFIX.length(), colon);
        if (host.indexOf(':') >= 0 && !host.startsWith("[")) {
            throw malformed(address, null);
        }
        InetSocketAddress parsed;
        try {
            parsed = new InetSocketAddress(host, Integer.parseInt(address.substring(colon + 1)));
        } catch (IllegalArgumentException e) {
            throw malformed(address, e);
        }
        if (parsed.isUnresolved()) {
            throw new UnknownHostException("unknown host " + host);
        }
        if (parsed.getPort() == 0
                || parsed.getAddress().isAnyLocalAddress()
                || parsed.getAddress().isMulticastAddress()) {
            throw new IOException("the address " + address + " does not name one port of one host");
        }
        return parsed;
    }

    private static IOException malformed(String address, @Nullable Exception cause) {
        return new IOException(
                "the address " + address + " does not have the form udp:HOST:PORT or udp:[IPV6]:PORT", cause);
    }
}
