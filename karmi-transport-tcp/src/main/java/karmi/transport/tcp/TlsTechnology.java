package karmi.transport.tcp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.tcp.spi.Encryption;
import karmi.transport.tcp.spi.TcpLink;
import karmi.transport.tcp.spi.TlsKey;
import org.jspecify.annotations.Nullable;

/**
 * Links over TCP under TLS 1.3, among endpoints with the same secret. It needs no certificates. Addresses read {@code
 * tls:127.0.0.1:4711}. An endpoint uses it only if its builder is given it.
 *
 * <p>Whoever connects sees a certificate with an HMAC under the secret, and can test guesses against that.
 * So the secret must be random.
 */
public final class TlsTechnology implements Technology {
    private final TcpTechnology tcp;
    private final Encryption scope;
    private final @Nullable TlsKey key;

    /** Listens on a free port of the loopback interface. */
    public TlsTechnology() {
        this(new TcpTechnology(), Encryption.ALL, null);
    }

    /** Listens as {@link TcpTechnology#TcpTechnology(InetAddress, int, int)} does. */
    public TlsTechnology(InetAddress local, int firstPort, int lastPort) {
        this(new TcpTechnology(local, firstPort, lastPort), Encryption.ALL, null);
    }

    private TlsTechnology(TcpTechnology tcp, Encryption scope, @Nullable TlsKey key) {
        this.tcp = tcp;
        this.scope = scope;
        this.key = key;
    }

    /** A technology like this one, whose links within a host are plain TCP. All endpoints on a host must choose alike. */
    public TlsTechnology onlyBetweenHosts() {
        return new TlsTechnology(tcp, Encryption.BETWEEN_HOSTS, key);
    }

    @Override
    public String scheme() {
        return "tls";
    }

    @Override
    public Technology keyed(byte[] key) {
        try {
            return new TlsTechnology(tcp, scope, new TlsKey(key));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use tls: " + e.getMessage(), e);
        }
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        TlsKey own = key();
        return tcp.listen(scheme(), link -> acceptor.accept(secure(link, own, false)));
    }

    /** The handshake follows within the link's first reads and writes, and so under their caller's time limit. */
    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        TlsKey own = key();
        return secure(TcpTechnology.connect(scheme(), address, timeout), own, true);
    }

    private Link secure(TcpLink link, TlsKey own, boolean client) {
        return scope.covers(link.socket()) ? own.secure(link, client) : link;
    }

    private TlsKey key() {
        if (key == null) {
            throw new IllegalStateException("TLS needs a key: give this technology to an endpoint, or call keyed(...)");
        }
        return key;
    }
}
