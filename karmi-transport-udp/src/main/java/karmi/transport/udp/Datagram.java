package karmi.transport.udp;

import java.nio.ByteBuffer;
import karmi.transport.internal.crypto.DatagramCipher;

/** The layout of a datagram, which starts at index 0 of its buffer. See {@code docs/internals/udp.md}. */
final class Datagram {
    // Kinds.
    static final byte OPEN = 1;
    static final byte ACCEPT = 2;
    static final byte DATA = 3;
    static final byte STATUS = 4;
    static final byte RESET = 5;
    static final byte CHALLENGE = 6;

    /** Flag: acknowledge this at once. */
    static final int ASK = 1;

    /** Flag: the sender could use a larger window. */
    static final int GROW = 2;

    /** Flag: more data follows at once. */
    static final int MORE = 4;

    /** Flag: the sender holds bytes beyond a gap, and this datagram does not list them. */
    static final int GAPS = 8;

    /** Flag: the sender has closed the link, and its stream ends at this offset. */
    static final int CLOSED = 16;

    static final int KIND_AT = 2;
    static final int FLAGS_AT = 3;
    static final int WINDOW_AT = 4;
    static final int LINK_AT = 8;
    static final int STAMP_AT = 16;
    static final int ECHO_AT = 24;
    static final int OFFSET_AT = 32;
    static final int RECEIVED_AT = 40;
    static final int HEADER = 48;

    // A greeting has no stream to describe, and holds these in the same bytes.
    static final int NONCE_AT = 16;
    static final int COOKIE_AT = 24;
    static final int PLACE_AT = 24;

    /** What a {@link Seal} adds. A {@link Protocol} never sees it, so the sizes below leave it out. */
    static final int TRAILER = DatagramCipher.TRAILER;

    /** What every IPv4 host must take, less the headers of IP and UDP. */
    static final int SMALLEST = 548 - TRAILER;

    static final int LARGEST = 65_507 - TRAILER;

    /** "K", and the version of this format. */
    private static final short MARK = 0x4B03;

    private Datagram() {}

    /** Whether the bytes up to the limit have a header of this format. */
    static boolean isValid(ByteBuffer datagram) {
        return datagram.limit() >= HEADER
                && datagram.getShort(0) == MARK
                && datagram.get(KIND_AT) >= OPEN
                && datagram.get(KIND_AT) <= CHALLENGE;
    }

    /** Whether it is of a kind that opens a link. */
    static boolean isGreeting(ByteBuffer datagram) {
        byte kind = datagram.get(KIND_AT);
        return kind == OPEN || kind == ACCEPT || kind == CHALLENGE;
    }

    /** Makes a whole datagram of a kind that opens or refuses a link. */
    static void signal(ByteBuffer out, byte kind, long link, int largest) {
        out.clear().putShort(MARK).put(kind).put((byte) 0).putInt(largest).putLong(link);
        out.putLong(0).putLong(0).putLong(0).putLong(0).flip();
    }

    /** Fills in the start of the header, and leaves the position alone. */
    static void label(ByteBuffer out, byte kind, int flags, long link) {
        out.putShort(0, MARK).put(KIND_AT, kind).put(FLAGS_AT, (byte) flags).putLong(LINK_AT, link);
    }

    /** The half of a link's number that the client chose. */
    static int clientHalf(long link) {
        return (int) (link >>> 32);
    }
}
