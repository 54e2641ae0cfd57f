package karmi.transport.udp.internal.security;

import java.nio.ByteBuffer;
import karmi.transport.udp.internal.protocol.DatagramFormat;
import karmi.transport.udp.internal.protocol.ReliableStream;

/**
 * Stands between a {@link ReliableStream} and the network. It seals what leaves, and admits only what the other end of this
 * very link has sealed, and that once. It also answers the listener's challenge. The link's lock guards it.
 */
public final class DatagramAuthenticator {
    private final DatagramSeal seal;
    private final ReplayWindow window;

    /** The client's choice, which ties greetings to this attempt while the link has no number. */
    private final long nonce;

    private final byte[] cookie = new byte[HandshakeCookies.COOKIE];
    private boolean challenged;
    private boolean open;
    private long link;

    private DatagramAuthenticator(DatagramSeal seal, long nonce, long floor) {
        this.seal = seal;
        this.nonce = nonce;
        this.window = new ReplayWindow(floor);
    }

    public static DatagramAuthenticator client(byte[] key, long nonce) {
        return new DatagramAuthenticator(DatagramSeal.client(key), nonce, 0);
    }

    /** For the link that an {@code OPEN} has earned, which the listener's seal has just opened. */
    public static DatagramAuthenticator server(byte[] key, DatagramSeal listener, ByteBuffer open, long link) {
        DatagramAuthenticator authenticator = new DatagramAuthenticator(
                DatagramSeal.server(key, listener.place()), open.getLong(DatagramFormat.NONCE_AT), listener.number());
        authenticator.open = true;
        authenticator.link = link;
        return authenticator;
    }

    /** Whether a listener with the same key has answered this client. Until then, none has any state for it. */
    public boolean wasChallenged() {
        return challenged;
    }

    public void seal(ByteBuffer datagram) {
        byte kind = datagram.get(DatagramFormat.KIND_AT);
        if (kind == DatagramFormat.OPEN) {
            datagram.putLong(DatagramFormat.NONCE_AT, nonce).put(DatagramFormat.COOKIE_AT, cookie);
        } else if (kind == DatagramFormat.ACCEPT) {
            datagram.putLong(DatagramFormat.NONCE_AT, nonce).putLong(DatagramFormat.PLACE_AT, seal.place());
        }
        seal.close(datagram);
    }

    /** Whether the protocol may see this datagram, which then has lost its trailer. */
    public boolean admit(ByteBuffer datagram) {
        if (!seal.open(datagram)) {
            return false;
        }
        byte kind = datagram.get(DatagramFormat.KIND_AT);
        if (!DatagramFormat.isGreeting(datagram)) {
            // A listener's numbers are not the link's, and a RESET can only act once.
            return open
                    && datagram.getLong(DatagramFormat.LINK_AT) == link
                    && (kind == DatagramFormat.RESET || window.pass(seal.number()));
        }
        if (datagram.getLong(DatagramFormat.NONCE_AT) != nonce) {
            return false;
        }
        if (open) {
            return kind == DatagramFormat.OPEN && window.pass(seal.number());
        }
        if (kind == DatagramFormat.CHALLENGE) {
            return takeCookie(datagram);
        }
        open = true;
        link = datagram.getLong(DatagramFormat.LINK_AT);
        seal.setPlace(datagram.getLong(DatagramFormat.PLACE_AT));
        return true;
    }

    /** Returns whether the cookie is news. */
    private boolean takeCookie(ByteBuffer challenge) {
        boolean news = challenge.slice(DatagramFormat.COOKIE_AT, cookie.length).mismatch(ByteBuffer.wrap(cookie)) >= 0;
        challenge.get(DatagramFormat.COOKIE_AT, cookie);
        challenged = true;
        return news;
    }
}
