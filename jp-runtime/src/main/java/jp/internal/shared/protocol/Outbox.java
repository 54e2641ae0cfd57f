package jp.internal.shared.protocol;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * A node's channels, and the messages that must not overtake what it has sent on other channels. Such a message waits until all
 * that is acknowledged. So a node sees the messages about a block in one order, although they come from one home after another.
 */
final class Outbox {
    private record Held(long after, int to, Message message) {}

    final BitSet dead = new BitSet();

    private final Channel[] channels;
    private final List<Held> held = new ArrayList<>();
    private long serial;
    private long lastGrant = -1;

    Outbox(int nodeCount) {
        channels = new Channel[nodeCount];
        for (int node = 0; node < nodeCount; node++) {
            channels[node] = new Channel();
        }
    }

    int nodeCount() {
        return channels.length;
    }

    Channel channel(int node) {
        return channels[node];
    }

    /** The serial of the latest message. */
    long serial() {
        return serial;
    }

    void send(int to, Message message) {
        if (!dead.get(to)) {
            channels[to].unacknowledged.add(new Channel.Queued(++serial, message));
            if (message.kind().isNotice()) {
                channels[to].lastNotice = serial;
            }
        }
    }

    /** Sends a message once the other nodes have applied all that was sent to them before it. */
    void sendInOrder(int to, Message message) {
        held.add(new Held(serial, to, message));
    }

    /** Sends the held messages whose turn has come. */
    void advance() {
        int sent = 0;
        try {
            for (; sent < held.size() && blockerOf(held.get(sent)) == Coherence.NOBODY; sent++) {
                Held next = held.get(sent);
                send(next.to, next.message);
                if (next.message.kind() == Message.Kind.GRANT) {
                    lastGrant = serial;
                }
            }
        } finally {
            held.subList(0, sent).clear();
        }
    }

    /** A node whose acknowledgement a message to the given one waits for. */
    int blockerFor(int to) {
        advance();
        for (Held waiting : held) {
            if (waiting.to == to) {
                return blockerOf(held.get(0));
            }
        }
        return Coherence.NOBODY;
    }

    private int blockerOf(Held waiting) {
        // A redirection must not arrive before the grant that makes it true.
        long after = Math.max(waiting.after, lastGrant);
        for (int node = 0; node < channels.length; node++) {
            if (node != waiting.to && channels[node].oldest() <= after) {
                return node;
            }
        }
        return Coherence.NOBODY;
    }

    /** A node, other than the given one, that may not have applied a notice which was sent up to this serial. */
    int unnoticed(long upTo, int except) {
        for (int node = 0; node < channels.length; node++) {
            if (node != except && channels[node].hasOpenNotice() && channels[node].oldest() <= upTo) {
                return node;
            }
        }
        return Coherence.NOBODY;
    }

    boolean isSettled() {
        for (Channel channel : channels) {
            if (channel.hasOpenNotice() || channel.owesAcknowledgement) {
                return false;
            }
        }
        return true;
    }

    void forEachUnacknowledged(Consumer<Message> action) {
        for (Channel channel : channels) {
            channel.unacknowledged.forEach(queued -> action.accept(queued.message()));
        }
    }

    void close(int node) {
        dead.set(node);
        channels[node] = new Channel();
    }
}
