package karmi.transport.tcp.internal;

import java.net.Socket;
import java.security.MessageDigest;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.X509ExtendedTrustManager;
import karmi.transport.spi.security.Hmac;

/**
 * Trusts the certificates that carry the shared key's HMAC, whatever their names and dates. The JDK adds no checks to an
 * extended manager.
 */
public final class SharedKeyTrust extends X509ExtendedTrustManager {
    private final Hmac issuer;
    private final boolean open;

    /** @param open whether to trust all others too */
    public SharedKeyTrust(Hmac issuer, boolean open) {
        this.issuer = issuer;
        this.open = open;
    }

    private boolean isOwn(X509Certificate certificate) throws CertificateException {
        return MessageDigest.isEqual(certificate.getSignature(), issuer.of(certificate.getTBSCertificate()));
    }

    /** Whether this end has accepted its peer only for being open. */
    boolean isOfAnotherKey(SSLSession session) {
        try {
            return open && !isOwn((X509Certificate) session.getPeerCertificates()[0]);
        } catch (SSLPeerUnverifiedException | CertificateException e) {
            return false;
        }
    }

    private void check(X509Certificate[] chain) throws CertificateException {
        if (!open && !isOwn(chain[0])) {
            throw new CertificateException("the peer's certificate comes from a different secret");
        }
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        check(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        check(chain);
    }
}
