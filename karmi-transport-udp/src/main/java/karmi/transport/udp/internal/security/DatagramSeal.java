package karmi.transport.udp.internal.security;

import java.nio.ByteBuffer;
import karmi.transport.spi.security.DatagramCipher;
import karmi.transport.udp.internal.protocol.DatagramFormat;

/**
 * Encrypts the body of a datagram, and authenticates all of it. For one thread at a time.
 *
 * <p>The tag also covers who speaks, so that no datagram can be reflected. Beyond the greetings it covers the listener's
 * <em>place</em> too. Otherwise one listener could be made to disown a link that is alive at another.
 */
public final class DatagramSeal {
    private final DatagramCipher cipher;

    /** 1 at a client, and 0 at a server. */
    private final int role;

    private long place;

    private DatagramSeal(byte[] key, int role, long place) {
        this.cipher = new DatagramCipher(key, DatagramFormat.HEADER);
        this.role = role;
        this.place = place;
    }

    /** It learns the place from the server's {@code ACCEPT}. */
    static DatagramSeal client(byte[] key) {
        return new DatagramSeal(key, 1, 0);
    }

    public static DatagramSeal server(byte[] key, long place) {
        return new DatagramSeal(key, 0, place);
    }

    long place() {
        return place;
    }

    void setPlace(long place) {
        this.place = place;
    }

    /** Numbers the datagram, and extends it by its trailer. */
    public void close(ByteBuffer datagram) {
        cipher.seal(datagram, context(datagram, role));
    }

    /** Whether the other side sealed this datagram. If so, it is decrypted and loses its trailer. */
    public boolean open(ByteBuffer datagram) {
        return DatagramFormat.isValid(datagram) && cipher.open(datagram, context(datagram, role ^ 1));
    }

    /** The number of the datagram that was opened last. */
    long number() {
        return cipher.number();
    }

    private long context(ByteBuffer datagram, int speaker) {
        return DatagramFormat.isGreeting(datagram) ? speaker : place << 1 | speaker;
    }
}
