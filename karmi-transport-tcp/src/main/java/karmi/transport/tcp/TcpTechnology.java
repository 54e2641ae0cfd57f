package karmi.transport.tcp;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.internal.Sleeper;
import org.jspecify.annotations.Nullable;

/** Links over TCP. Addresses read {@code tcp:127.0.0.1:4711} or {@code tcp:[::1]:4711}. */
public final class TcpTechnology implements Technology {
    static final String PREFIX = "tcp:";

    private final InetSocketAddress local;

    /** Listens on a free port of the loopback interface, so that no other host can connect. */
    public TcpTechnology() {
        this(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** Listens on this address, which is also the one that peers are told. Port 0 is any free port. */
    public TcpTechnology(InetSocketAddress local) {
        if (local.isUnresolved() || local.getAddress().isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "Peers could not connect to " + local + "; give the address of one interface");
        }
        this.local = local;
    }

    @Override
    public String scheme() {
        return "tcp";
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        return TcpListener.start(local, acceptor);
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        InetSocketAddress remote = parse(address);
        SocketChannel channel = SocketChannel.open();
        try {
            // A blocking connect would let an interrupt close the channel.
            TcpLink link = new TcpLink(channel);
            if (!channel.connect(remote) && !channel.finishConnect()) {
                awaitConnection(channel, timeout);
            }
            return link;
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    private static void awaitConnection(SocketChannel channel, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        try (Sleeper sleeper = new Sleeper()) {
            while (!channel.finishConnect()) {
                sleeper.watch(channel, SelectionKey.OP_CONNECT);
                if (!sleeper.sleepUntil(deadline)) {
                    throw new SocketTimeoutException("no answer within " + timeout.toMillis() + " ms");
                }
            }
        }
    }

    private static InetSocketAddress parse(String address) throws IOException {
        int colon = address.lastIndexOf(':');
        if (!address.startsWith(PREFIX) || colon <= PREFIX.length()) {
            throw malformed(address, null);
        }
        String host = address.substring(PREFIX.length(), colon);
        InetSocketAddress parsed;
        try {
            parsed = new InetSocketAddress(host, Integer.parseInt(address.substring(colon + 1)));
        } catch (IllegalArgumentException e) {
            throw malformed(address, e);
        }
        if (parsed.isUnresolved()) {
            throw new UnknownHostException("unknown host " + host);
        }
        return parsed;
    }

    private static IOException malformed(String address, @Nullable Exception cause) {
        return new IOException("the address " + address + " does not have the form tcp:HOST:PORT", cause);
    }
}
