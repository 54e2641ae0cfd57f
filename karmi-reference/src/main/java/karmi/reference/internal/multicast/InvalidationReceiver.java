package karmi.reference.internal.multicast;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import karmi.reference.internal.multicast.InvalidationDatagram.Kind;

/**
 * A reader's side of the protocol, for one thread. It acts on each round at most once, so a recorded datagram cannot drop a
 * copy again. It asks once for what it has missed, and never waits for it: most rounds are over by then.
 */
public final class InvalidationReceiver {
    /** It forgets what it has missed after so many further rounds of that home. */
    static final int WINDOW = Long.SIZE;

    /** What has come from one home. */
    private static final class Window {
        long newest;

        /** Bit n stands for the round {@code newest - n}. */
        long seen;

        /** What came before a member joined is not missing. */
        Window(long first) {
            newest = first - 1;
            seen = -1;
        }

        /** Returns whether the round is new. */
        boolean add(long sequence) {
            if (sequence > newest) {
                seen = sequence - newest < WINDOW ? seen << (sequence - newest) : 0;
                newest = sequence;
            }
            long bit = newest - sequence < WINDOW ? 1L << (newest - sequence) : 0;
            boolean isNew = (~seen & bit) != 0;
            seen |= bit;
            return isNew;
        }
    }

    private final int self;
    private final LongConsumer invalidation;
    private final Map<Integer, Window> homes = new HashMap<>();

    /** The consumer takes an object's number, and returns once no copy of it can be read. */
    public InvalidationReceiver(int self, LongConsumer invalidation) {
        this.self = self;
        this.invalidation = invalidation;
    }

    /** Takes an {@code INVALIDATE} or a {@code REPAIR}. The answers go to its sender. */
    public void receive(InvalidationDatagram datagram, Consumer<InvalidationDatagram> answers) {
        int home = datagram.from();
        boolean isMeant = datagram.to().get(self);
        if (home == self || (datagram.kind() == Kind.REPAIR && !isMeant)) {
            return;
        }
        long sequence = datagram.sequence();
        Window window = homes.computeIfAbsent(home, unknown -> new Window(sequence));
        long missing = Math.min(sequence - window.newest - 1, WINDOW - 1);
        if (!window.add(sequence)) {
            return;
        }
        if (missing > 0) {
            answers.accept(new InvalidationDatagram(
                    Kind.GAP, self, InvalidationDatagram.only(home), sequence - missing, missing, 0));
        }
        if (isMeant) {
            invalidation.accept(datagram.subject());
            answers.accept(datagram.acknowledgement(self));
        }
    }
}
