package jp.spi.control;

import java.util.ArrayList;
import jp.spi.control.ControlMessage.Kind;

/**
 * One end of the messages between the launcher and one client. They arrive once and in order although their route changes: each
 * end keeps what the other has not confirmed, and sends it again on a new route.
 */
final class MessageSequence {
    /** Leads to the other end, or nowhere. */
    interface Route {
        void send(ControlEnvelope envelope);
    }

    private static final int MESSAGES_PER_RECEIPT = 16;

    private final int client;

    // Guarded by this.
    private final ArrayList<ControlEnvelope> unconfirmed = new ArrayList<>();
    private long sent;

    // One thread at a time receives.
    private volatile long received;
    private volatile long confirmed;

    /** What the other end was last told of {@link #received}. */
    private volatile long reported;

    MessageSequence(int client) {
        this.client = client;
    }

    /** An {@code Error} before the message's first byte leaves no gap in the numbers. */
    synchronized void send(ControlMessage message, Route route) {
        while (!unconfirmed.isEmpty() && unconfirmed.get(0).number() <= confirmed) {
            unconfirmed.remove(0);
        }
        unconfirmed.ensureCapacity(unconfirmed.size() + 1);
        ControlEnvelope envelope = wrap(sent + 1, message);
        route.send(envelope);
        sent++;
        unconfirmed.add(envelope);
    }

    synchronized void sendAgain(Route route) {
        for (ControlEnvelope envelope : unconfirmed) {
            if (envelope.number() > confirmed) {
                route.send(envelope);
            }
        }
    }

    /** For a message that concerns only the present route. */
    ControlEnvelope unnumbered(Kind kind, long number) {
        return wrap(0, ControlMessage.of(kind, number));
    }

    private ControlEnvelope wrap(long number, ControlMessage message) {
        reported = received;
        return new ControlEnvelope(client, number, received, message);
    }

    /** Returns whether this is the next message. One that has overtaken another comes again after it. */
    boolean accept(ControlEnvelope envelope, Route back) {
        confirmed = Math.max(confirmed, envelope.received());
        if (envelope.number() != received + 1) {
            return false;
        }
        received = envelope.number();
        if (received - reported >= MESSAGES_PER_RECEIPT) {
            back.send(unnumbered(Kind.RECEIPT, 0));
        }
        return true;
    }
}
