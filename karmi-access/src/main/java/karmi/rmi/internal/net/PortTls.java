package karmi.rmi.internal.net;

import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import karmi.transport.Link;
import karmi.transport.tcp.spi.Encryption;
import karmi.transport.tcp.spi.TlsKey;
import org.jspecify.annotations.Nullable;

/**
 * TLS for the connections to ports. A connection has it if either end wants it, so nothing on the wire can turn it off,
 * and ends that see different addresses, as behind a forwarder, still agree.
 */
public final class PortTls {
    private final Encryption encryption;
    private final byte[] key;
    private final boolean open;

    /** Made for the first connection that needs it, so that a JVM whose peers are all on its host never starts TLS. */
    private @Nullable TlsKey tlsKey;

    /** @param open whether peers need not have the key */
    public PortTls(boolean enabled, byte[] key, boolean open) {
        this.encryption = enabled ? Encryption.BETWEEN_HOSTS : Encryption.NONE;
        this.key = key.clone();
        this.open = open;
    }

    /** A factory's socket may have TLS already. */
    boolean isWantedFor(Socket socket) {
        return encryption.covers(socket) && !(socket instanceof SSLSocket);
    }

    /** Closes the link if that fails. */
    Link secure(Link link, boolean client) throws IOException {
        try {
            return tlsKey().secure(link, client);
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private synchronized TlsKey tlsKey() throws IOException {
        if (tlsKey == null) {
            tlsKey = new TlsKey(key, open);
        }
        return tlsKey;
    }
}
