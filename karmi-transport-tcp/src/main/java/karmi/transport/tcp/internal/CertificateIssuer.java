package karmi.transport.tcp.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.PublicKey;
import karmi.transport.spi.security.Hmac;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.cert.X509v1CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;

/** Has Bouncy Castle write a certificate, for which the JDK has no public class. Its signature is an HMAC. */
final class CertificateIssuer implements ContentSigner {
    private final ByteArrayOutputStream signed = new ByteArrayOutputStream();
    private final Hmac hmac;

    private CertificateIssuer(Hmac hmac) {
        this.hmac = hmac;
    }

    /** Peers read neither its names nor its dates. */
    static byte[] issue(PublicKey key, Hmac hmac) throws IOException {
        X500Name name = new X500Name("CN=karmi");
        return new X509v1CertificateBuilder(
                        name,
                        BigInteger.ONE,
                        time("19700101000000Z"),
                        time("99991231235959Z"),
                        name,
                        SubjectPublicKeyInfo.getInstance(key.getEncoded()))
                .build(new CertificateIssuer(hmac))
                .getEncoded();
    }

    /** From bytes, since a date or a string would load locale data, and settle the JVM's default time zone. */
    private static Time time(String text) {
        return new Time(new DERGeneralizedTime(text.getBytes(StandardCharsets.US_ASCII)));
    }

    @Override
    public AlgorithmIdentifier getAlgorithmIdentifier() {
        return new AlgorithmIdentifier(PKCSObjectIdentifiers.id_hmacWithSHA256);
    }

    @Override
    public OutputStream getOutputStream() {
        return signed;
    }

    @Override
    public byte[] getSignature() {
        return hmac.of(signed.toByteArray());
    }
}
