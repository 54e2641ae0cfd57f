package karmi.transport.udp;

import java.nio.ByteBuffer;
import karmi.transport.internal.crypto.DatagramCipher;

/**
 * Encrypts the body of a datagram, and authenticates all of it. For one thread at a time.
 *
 * <p>The tag also covers who speaks, so that no datagram can be reflected. Beyond the greetings it covers the listener's
 * <em>place</em> too. Otherwise one listener could be made to disown a link that is alive at another.
 */
final class Seal {
    private final DatagramCipher cipher;

    /** 1 at a client, and 0 at a server. */
    private final int role;

    private long place;

    private Seal(byte[] key, int role, long place) {
        this.cipher = new DatagramCipher(key, Datagram.HEADER);
        this.role = role;
        this.place = place;
    }

    /** It learns the place from the server's {@code ACCEPT}. */
    static Seal client(byte[] key) {
        return new Seal(key, 1, 0);
    }

    static Seal server(byte[] key, long place) {
        return new Seal(key, 0, place);
    }

    long place() {
        return place;
    }

    void setPlace(long place) {
        this.place = place;
    }

    /** Numbers the datagram, and extends it by its trailer. */
    void close(ByteBuffer datagram) {
        cipher.seal(datagram, context(datagram, role));
    }

    /** Whether the other side sealed this datagram. If so, it is decrypted and loses its trailer. */
    boolean open(ByteBuffer datagram) {
        return Datagram.isValid(datagram) && cipher.open(datagram, context(datagram, role ^ 1));
    }

    /** The number of the datagram that was opened last. */
    long number() {
        return cipher.number();
    }

    private long context(ByteBuffer datagram, int speaker) {
        return Datagram.isGreeting(datagram) ? speaker : place << 1 | speaker;
    }
}
