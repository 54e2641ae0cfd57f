package karmi.transport.tcp.spi;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import karmi.transport.Link;
import karmi.transport.spi.security.Hmac;
import karmi.transport.spi.security.WrongSecretException;
import karmi.transport.tcp.internal.CertifiedKey;
import karmi.transport.tcp.internal.SharedKeyTrust;
import karmi.transport.tcp.internal.TlsLink;

/**
 * TLS 1.3 among those who share a key. Each shows a {@link CertifiedKey} of its own, and checks the other's.
 * The keys of a connection come from an ephemeral exchange, so the shared key opens no recording.
 */
public final class TlsKey {
    /** The JDK issues no session ticket that would outlive the 7 days of RFC 8446, so no session can be resumed. */
    private static final int TOO_LONG_FOR_A_TICKET_SECONDS = 8 * 24 * 3600;

    private final SSLContext context;
    private final SharedKeyTrust trust;

    /** @throws IOException if this JVM lacks an algorithm */
    public TlsKey(byte[] key) throws IOException {
        this(key, false);
    }

    /** @param open whether peers with another key are accepted too */
    public TlsKey(byte[] key, boolean open) throws IOException {
        Hmac issuer = new Hmac(key);
        trust = new SharedKeyTrust(issuer, open);
        try {
            // By the provider's name, since the program may have put another first.
            context = SSLContext.getInstance("TLSv1.3", "SunJSSE");
            context.init(new KeyManager[] {new CertifiedKey(issuer)}, new TrustManager[] {trust}, null);
        } catch (GeneralSecurityException e) {
            throw new IOException("this JVM lacks TLS 1.3 with Ed25519: " + e.getMessage(), e);
        }
        context.getServerSessionContext().setSessionTimeout(TOO_LONG_FOR_A_TICKET_SECONDS);
        context.getServerSessionContext().setSessionCacheSize(1);
        context.getClientSessionContext().setSessionCacheSize(1);
    }

    /** Encrypts one end of a new link, which is closed if that fails. The handshake runs within its first reads and writes. */
    public Link secure(Link link, boolean client) {
        try {
            SSLEngine engine = context.createSSLEngine();
            engine.setUseClientMode(client);
            engine.setSSLParameters(parameters(true));
            return new TlsLink(link, engine, trust);
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    /**
     * Shakes hands over a blocking socket, and returns the encrypted one on top of it. Only the server shows a certificate,
     * which saves a third of the work, so the client must prove itself within.
     */
    public Socket secure(Socket socket, boolean client) throws IOException {
        SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(socket, null, socket.getPort(), true);
        secure.setUseClientMode(client);
        secure.setSSLParameters(parameters(false));
        try {
            secure.startHandshake();
        } catch (SSLException e) {
            throw explain(e);
        }
        return secure;
    }

    private static SSLParameters parameters(boolean checksClient) {
        SSLParameters parameters = new SSLParameters(
                new String[] {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384"}, new String[] {"TLSv1.3"});
        parameters.setNeedClientAuth(checksClient);
        return parameters;
    }

    /** Puts a failure in the words of a link without TLS, where it has some. */
    public static IOException explain(SSLException failure) {
        Throwable cause = failure.getCause();
        if (cause instanceof CertificateException) {
            return new WrongSecretException("it has a different secret", failure);
        }
        if (cause instanceof EOFException || cause instanceof SocketException) {
            return (IOException) cause;
        }
        return new IOException("TLS failed: " + failure.getMessage(), failure);
    }
}
