package karmi.transport.tcp.spi;

import java.net.InetAddress;
import java.net.Socket;

/** Which TCP connections are encrypted. */
public enum Encryption {
    NONE,
    BETWEEN_HOSTS,
    ALL;

    /** Takes a connected socket. Both ends get the same answer, unless something between them changes addresses. */
    public boolean covers(Socket socket) {
        return this == ALL || (this == BETWEEN_HOSTS && leavesHost(socket));
    }

    /** Nobody else can connect from this host's address, since the answers would never leave the host. */
    private static boolean leavesHost(Socket socket) {
        InetAddress remote = socket.getInetAddress();
        return remote == null || !(remote.isLoopbackAddress() || remote.equals(socket.getLocalAddress()));
    }
}
