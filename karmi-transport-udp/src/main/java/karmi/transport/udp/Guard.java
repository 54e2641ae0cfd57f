package karmi.transport.udp;

import java.nio.ByteBuffer;

/**
 * Stands between a {@link Protocol} and the network. It seals what leaves, and admits only what the other end of this
 * very link has sealed, and that once. It also answers the listener's challenge. The link's lock guards it.
 */
final class Guard {
    private final Seal seal;
    private final ReplayWindow window;

    /** The client's choice, which ties greetings to this attempt while the link has no number. */
    private final long nonce;

    private final byte[] cookie = new byte[Admission.COOKIE];
    private boolean challenged;
    private boolean open;
    private long link;

    private Guard(Seal seal, long nonce, long floor) {
        this.seal = seal;
        this.nonce = nonce;
        this.window = new ReplayWindow(floor);
    }

    static Guard client(byte[] key, long nonce) {
        return new Guard(Seal.client(key), nonce, 0);
    }

    /** For the link that an {@code OPEN} has earned, which the listener's seal has just opened. */
    static Guard server(byte[] key, Seal listener, ByteBuffer open, long link) {
        Guard guard = new Guard(Seal.server(key, listener.place()), open.getLong(Datagram.NONCE_AT), listener.number());
        guard.open = true;
        guard.link = link;
        return guard;
    }

    /** Whether a listener with the same key has answered this client. Until then, none has any state for it. */
    boolean wasChallenged() {
        return challenged;
    }

    void seal(ByteBuffer datagram) {
        byte kind = datagram.get(Datagram.KIND_AT);
        if (kind == Datagram.OPEN) {
            datagram.putLong(Datagram.NONCE_AT, nonce).put(Datagram.COOKIE_AT, cookie);
        } else if (kind == Datagram.ACCEPT) {
            datagram.putLong(Datagram.NONCE_AT, nonce).putLong(Datagram.PLACE_AT, seal.place());
        }
        seal.close(datagram);
    }

    /** Whether the protocol may see this datagram, which then has lost its trailer. */
    boolean admit(ByteBuffer datagram) {
        if (!seal.open(datagram)) {
            return false;
        }
        byte kind = datagram.get(Datagram.KIND_AT);
        if (!Datagram.isGreeting(datagram)) {
            // A listener's numbers are not the link's, and a RESET can only act once.
            return open
                    && datagram.getLong(Datagram.LINK_AT) == link
                    && (kind == Datagram.RESET || window.pass(seal.number()));
        }
        if (datagram.getLong(Datagram.NONCE_AT) != nonce) {
            return false;
        }
        if (open) {
            return kind == Datagram.OPEN && window.pass(seal.number());
        }
        if (kind == Datagram.CHALLENGE) {
            return takeCookie(datagram);
        }
        open = true;
        link = datagram.getLong(Datagram.LINK_AT);
        seal.setPlace(datagram.getLong(Datagram.PLACE_AT));
        return true;
    }

    /** Returns whether the cookie is news. */
    private boolean takeCookie(ByteBuffer challenge) {
        boolean news = challenge.slice(Datagram.COOKIE_AT, cookie.length).mismatch(ByteBuffer.wrap(cookie)) >= 0;
        challenge.get(Datagram.COOKIE_AT, cookie);
        challenged = true;
        return news;
    }
}
