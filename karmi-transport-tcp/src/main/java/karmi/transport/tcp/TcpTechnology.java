package karmi.transport.tcp;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.waiting.SelectorWaiter;
import karmi.transport.tcp.spi.TcpLink;
import org.jspecify.annotations.Nullable;

/** Links over TCP. Addresses read {@code tcp:127.0.0.1:4711} or {@code tcp:[::1]:4711}. */
public final class TcpTechnology implements Technology {
    private final InetAddress local;
    private final PortRange ports;

    /** Listens on a free port of the loopback interface, so that no other host can connect. */
    public TcpTechnology() {
        this(InetAddress.getLoopbackAddress(), 0, 0);
    }

    /** Listens on this address, which peers are told, and on the first free port of a range. 0 to 0 is any free port. */
    public TcpTechnology(InetAddress local, int firstPort, int lastPort) {
        if (local.isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "Peers could not connect to " + local + "; give the address of one interface");
        }
        this.local = local;
        ports = new PortRange(firstPort, lastPort);
    }

    @Override
    public String scheme() {
        return "tcp";
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        return listen(scheme(), acceptor);
    }

    Listener listen(String scheme, Consumer<? super TcpLink> acceptor) throws IOException {
        try {
            return ports.bindFirstFree(port -> TcpListener.start(scheme, new InetSocketAddress(local, port), acceptor));
        } catch (BindException e) {
            String wanted = ports.first() == ports.last()
                    ? "port " + ports.first()
                    : "any port from " + ports.first() + " to " + ports.last();
            throw new IOException(local.getHostAddress() + " cannot have " + wanted + ": " + e.getMessage(), e);
        } catch (UnsupportedOperationException e) {
            throw new IOException("this JVM has no IPv6", e);
        }
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        return connect(scheme(), address, timeout);
    }

    static TcpLink connect(String scheme, String address, Duration timeout) throws IOException {
        InetSocketAddress remote = parse(scheme + ":", address);
        SocketChannel channel = SocketChannel.open();
        try {
            // A blocking connect would let an interrupt close the channel.
            TcpLink link = new TcpLink(channel);
            if (!channel.connect(remote) && !channel.finishConnect()) {
                awaitConnection(channel, timeout);
            }
            return link;
        } catch (UnsupportedAddressTypeException e) {
            channel.close();
            throw new IOException("this JVM has no IPv6", e);
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    private static void awaitConnection(SocketChannel channel, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        try (SelectorWaiter waiter = new SelectorWaiter()) {
            while (!channel.finishConnect()) {
                waiter.watch(channel, SelectionKey.OP_CONNECT);
                if (!waiter.sleepUntil(deadline)) {
                    throw new SocketTimeoutException("no answer within " + timeout.toMillis() + " ms");
                }
            }
        }
    }

    private static InetSocketAddress parse(String prefix, String address) throws IOException {
        int colon = address.lastIndexOf(':');
        if (!address.startsWith(prefix) || colon <= prefix.length()) {
            throw malformed(prefix, address, null);
        }
        String host = address.substring(prefix.length(), colon);
        InetSocketAddress parsed;
        try {
            parsed = new InetSocketAddress(host, Integer.parseInt(address.substring(colon + 1)));
        } catch (IllegalArgumentException e) {
            throw malformed(prefix, address, e);
        }
        if (parsed.isUnresolved()) {
            throw new UnknownHostException("unknown host " + host);
        }
        return parsed;
    }

    private static IOException malformed(String prefix, String address, @Nullable Exception cause) {
        return new IOException("the address " + address + " does not have the form " + prefix + "HOST:PORT", cause);
    }
}
