package karmi.transport.tcp;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import karmi.transport.Listener;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.tcp.spi.TcpLink;

/** A server socket and the thread that accepts from it. */
final class TcpListener extends MiddlewareThread implements Listener {
    /** A thousand threads may make their first call at once, and a dropped SYN costs a second. */
    private static final int BACKLOG = 4096;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final ServerSocketChannel server;
    private final Consumer<? super TcpLink> acceptor;
    private final String address;

    private TcpListener(ServerSocketChannel server, Consumer<? super TcpLink> acceptor, String address) {
        super("karmi-accept ".concat(address), true);
        this.server = server;
        this.acceptor = acceptor;
        this.address = address;
    }

    static Listener start(String scheme, InetSocketAddress local, Consumer<? super TcpLink> acceptor)
            throws IOException {
        boolean ipv6 = local.getAddress() instanceof Inet6Address;
        ServerSocketChannel server =
                ServerSocketChannel.open(ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        try {
            server.bind(local, BACKLOG);
            String host = local.getAddress().getHostAddress();
            int port = ((InetSocketAddress) server.getLocalAddress()).getPort();
            TcpListener listener =
                    new TcpListener(server, acceptor, scheme + ":" + (ipv6 ? "[" + host + "]" : host) + ":" + port);
            listener.start();
            return listener;
        } catch (IOException | RuntimeException | Error e) {
            server.close();
            throw e;
        }
    }

    @Override
    public void run() {
        while (server.isOpen()) {
            try {
                accept();
            } catch (IOException | OutOfMemoryError e) {
                // Descriptors, threads or memory are short, or the socket was closed, which ends the loop.
                if (server.isOpen()) {
                    LockSupport.parkNanos(RETRY_NANOS);
                }
            }
        }
    }

    private void accept() throws IOException {
        SocketChannel channel = server.accept();
        try {
            acceptor.accept(new TcpLink(channel));
        } catch (IOException | OutOfMemoryError e) {
            channel.close();
            throw e;
        }
    }

    /** Ignored: an interrupt, such as one for the whole thread group, would close the server socket. */
    @Override
    public void interrupt() {}

    @Override
    public String address() {
        return address;
    }

    @Override
    public void close() {
        try {
            server.close();
        } catch (IOException ignored) {
            // The socket is unusable either way.
        }
        // The port is free only once the thread has left accept().
        awaitEnd();
    }
}
