package bench.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.internal.cluster.Job;
import jp.spi.control.ListenAddresses;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.Entropy;

/**
 * The far end of a {@link Floor}. It listens where the job may, for a few seconds at most, and serves only the one connection that
 * starts with its password.
 */
final class FloorServer extends Thread {
    private static final int PASSWORD_BYTES = 16;
    private static final long OPEN_NANOS = TimeUnit.MILLISECONDS.toNanos(4 * Floor.CONNECT_MILLIS);
    private static final Pattern IP = Pattern.compile("\\b(?:tcp|tls|udp):(.+):[0-9]+$");

    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    record Invitation(String address, int port, byte[] password) {}

    private final ServerSocketChannel listener;
    private final byte[] password = Entropy.bytes(PASSWORD_BYTES);

    private FloorServer(ServerSocketChannel listener) {
        super("floor");
        this.listener = listener;
        setDaemon(true);
    }

    /** Takes this node's address that calls arrive at, so that the socket crosses the same network. One of MPI names none. */
    static Invitation start(String route) throws IOException {
        ListenAddresses allowed = Job.current().listening();
        Matcher ip = IP.matcher(route);
        InetAddress local = ip.find()
                ? InetAddress.getByName(ip.group(1))
                : allowed.subnets().get(0).address();
        ServerSocketChannel listener = ServerSocketChannel.open();
        try {
            new PortRange(allowed.firstPort(), allowed.lastPort())
                    .bindFirstFree(port -> listener.bind(new InetSocketAddress(local, port)));
        } catch (IOException e) {
            listener.close();
            throw new IOException(local.getHostAddress() + " has no free port for it: " + e.getMessage(), e);
        }
        FloorServer server = new FloorServer(listener);
        Invitation invitation =
                new Invitation(local.getHostAddress(), listener.socket().getLocalPort(), server.password);
        server.start();
        return invitation;
    }

    @Override
    public void run() {
        try (Socket socket = admit();
                Floor floor = new Floor(socket.getChannel())) {
            floor.serve();
        } catch (IOException e) {
            // Node 0 has finished, or finds the connection closed and says so.
        }
    }

    private Socket admit() throws IOException {
        long deadline = System.nanoTime() + OPEN_NANOS;
        try (listener) {
            for (long left = OPEN_NANOS; left > 0; left = deadline - System.nanoTime()) {
                listener.socket().setSoTimeout((int) TimeUnit.NANOSECONDS.toMillis(left) + 1);
                Socket socket = listener.socket().accept();
                if (knowsPassword(socket)) {
                    return socket;
                }
                socket.close();
            }
        }
        throw new IOException("node 0 did not come");
    }

    private boolean knowsPassword(Socket socket) {
        try {
            socket.setSoTimeout(Floor.CONNECT_MILLIS);
            return MessageDigest.isEqual(socket.getInputStream().readNBytes(PASSWORD_BYTES), password);
        } catch (IOException e) {
            return false;
        }
    }
}
