package karmi.reference.internal.multicast;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A message of the protocol.
 *
 * @param to the members that are to act on it; never changed
 * @param sequence the home's number for a round
 * @param subject the object's number, or in a {@code GAP} how many rounds are missing
 * @param sent the home's time, which an acknowledgement echoes
 */
public record InvalidationDatagram(Kind kind, int from, BitSet to, long sequence, long subject, long sent) {
    /** With one bit each, they leave a datagram within the smallest packet of IPv6. */
    public static final int MOST_MEMBERS = 8192;

    private static final int HEADER = 1 + Integer.BYTES + 3 * Long.BYTES;
    private static final Kind[] KINDS = Kind.values();

    static final int LARGEST = HEADER + MOST_MEMBERS / Byte.SIZE;

    /** Only the first goes to the group. */
    public enum Kind {
        INVALIDATE,
        ACK,
        GAP,
        REPAIR,
        /** Acknowledges a repair, and so does not show that multicast arrives. */
        REPAIRED
    }

    static BitSet only(int member) {
        BitSet members = new BitSet();
        members.set(member);
        return members;
    }

    /** What a reader answers once it has invalidated the object. */
    InvalidationDatagram acknowledgement(int reader) {
        return new InvalidationDatagram(
                kind == Kind.REPAIR ? Kind.REPAIRED : Kind.ACK, reader, only(from), sequence, subject, sent);
    }

    @SuppressWarnings("EnumOrdinal") // The holders of one secret run one version.
    byte[] encode() {
        byte[] members = to.toByteArray();
        return ByteBuffer.allocate(HEADER + members.length)
                .put((byte) kind.ordinal())
                .putInt(from)
                .putLong(sequence)
                .putLong(subject)
                .putLong(sent)
                .put(members)
                .array();
    }

    /** Returns null for what is malformed. */
    static @Nullable InvalidationDatagram decode(byte[] bytes) {
        if (bytes.length < HEADER || bytes[0] < 0 || bytes[0] >= KINDS.length) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Kind kind = KINDS[in.get()];
        int from = in.getInt();
        long sequence = in.getLong();
        long subject = in.getLong();
        long sent = in.getLong();
        return from < 0 || from >= MOST_MEMBERS
                ? null
                : new InvalidationDatagram(kind, from, BitSet.valueOf(in), sequence, subject, sent);
    }
}
