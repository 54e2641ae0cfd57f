package karmi.transport.tcp.spi;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/** A socket channel that never blocks, since an interrupt closes one that does. */
public final class TcpLink implements Link {
    private static final int KEEP_ALIVE_IDLE_SECONDS = 15;

    private final SocketChannel channel;
    private volatile @Nullable Waiter lastWaiter;

    public TcpLink(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        keepAlive(channel);
    }

    /**
     * An end that only waits would never learn that the other has dropped the connection. A probe draws the reset. The
     * number of probes stays the system's, so that a short outage of the network breaks nothing.
     */
    private static void keepAlive(SocketChannel channel) throws IOException {
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        // By name, since not every system has the option, nor every runtime image the module that declares it.
        for (SocketOption<?> option : channel.supportedOptions()) {
            if (option.name().equals("TCP_KEEPIDLE")) {
                set(channel, option, KEEP_ALIVE_IDLE_SECONDS);
            }
        }
    }

    private static <T> void set(SocketChannel channel, SocketOption<T> option, Object value) throws IOException {
        channel.setOption(option, option.type().cast(value));
    }

    public Socket socket() {
        return channel.socket();
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        return channel.read(into);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        return channel.write(from);
    }

    @Override
    public void watchRead(Waiter waiter) throws IOException {
        watch(waiter, SelectionKey.OP_READ);
    }

    @Override
    public void watchWrite(Waiter waiter) throws IOException {
        watch(waiter, SelectionKey.OP_WRITE);
    }

    private void watch(Waiter waiter, int operation) throws IOException {
        // Written first: close() either sees this waiter, or has closed the channel, which makes watch throw.
        lastWaiter = waiter;
        waiter.watch(channel, operation);
    }

    @Override
    public @Nullable InetAddress remoteAddress() {
        return channel.socket().getInetAddress();
    }

    @Override
    public void close() {
        try (channel) {
            // A channel that a selector knows keeps its descriptor until the next selection. The peer must not wait.
            channel.shutdownOutput();
        } catch (IOException ignored) {
            // It is closed or reset already.
        }
        Waiter waiter = lastWaiter;
        if (waiter != null) {
            waiter.wake();
        }
    }

    @Override
    public String toString() {
        return String.valueOf(channel.socket().getRemoteSocketAddress());
    }
}
