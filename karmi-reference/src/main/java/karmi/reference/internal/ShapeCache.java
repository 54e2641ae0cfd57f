package karmi.reference.internal;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import karmi.serial.ValueInput;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of plans that one connection has carried. The client chooses a slot for each, and relies on it only after a reply
 * has shown that the server has read it. So a message that is given up at any point does no harm.
 */
public final class ShapeCache {
    /** A shape that weighs more is sent each time. A character or an operand weighs about 1. */
    public static final int HEAVIEST = 8192;

    private static final int SLOTS = 128;
    private static final int UNKEPT = -1;

    /** What a client knows of one shape. */
    public static final class Ticket {
        private final int slot;
        private boolean confirmed;

        private Ticket(int slot) {
            this.slot = slot;
        }

        /** If not, the shape must follow. */
        public boolean isConfirmed() {
            return confirmed;
        }

        public void confirm() {
            confirmed = true;
        }
    }

    /** How a server gets shapes of one kind. */
    public interface Reader<T> {
        T read(ValueInput in);

        int weightOf(T shape);
    }

    private final Map<Object, Ticket> sent = new LinkedHashMap<>(16, 0.75f, true);
    private final @Nullable Object[] received = new Object[SLOTS];

    /** Names a shape in a request. Equal keys stand for the same shape. */
    public Ticket write(InvocationContext call, Object key, int weight) {
        Ticket ticket = weight > HEAVIEST ? new Ticket(UNKEPT) : ticketFor(key);
        call.writeByte((byte) ticket.slot);
        call.writeBoolean(ticket.confirmed);
        return ticket;
    }

    private Ticket ticketFor(Object key) {
        Ticket ticket = sent.get(key);
        if (ticket == null) {
            int slot = sent.size();
            if (slot == SLOTS) {
                Iterator<Ticket> leastUsed = sent.values().iterator();
                slot = leastUsed.next().slot;
                leastUsed.remove();
            }
            ticket = new Ticket(slot);
            sent.put(key, ticket);
        }
        return ticket;
    }

    /** Throws {@link IllegalArgumentException} if the request names a shape that is not there. */
    public <T> T read(ServerContext call, Class<T> kind, Reader<T> reader) {
        int slot = call.readByte();

        if (call.readBoolean()) {
            Object known = slot < 0 ? null : received[slot];
            if (known == null || !kind.isInstance(known)) {
                throw new IllegalArgumentException("its shape has not been sent");
            }
            return kind.cast(known);
        }
        T shape = reader.read(call);
        if (slot >= 0) {
            received[slot] = reader.weightOf(shape) <= HEAVIEST ? shape : null;
        }
        return shape;
    }
}
