package karmi.transport.udp.internal.protocol;

import java.nio.ByteBuffer;
import karmi.transport.spi.security.DatagramCipher;
import karmi.transport.udp.internal.security.DatagramSeal;

/** The layout of a datagram, which starts at index 0 of its buffer. See {@code docs/internals/udp.md}. */
public final class DatagramFormat {
    // Kinds.
    public static final byte OPEN = 1;
    public static final byte ACCEPT = 2;
    public static final byte DATA = 3;
    public static final byte STATUS = 4;
    public static final byte RESET = 5;
    public static final byte CHALLENGE = 6;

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

    public static final int KIND_AT = 2;
    static final int FLAGS_AT = 3;
    static final int WINDOW_AT = 4;
    public static final int LINK_AT = 8;
    static final int STAMP_AT = 16;
    static final int ECHO_AT = 24;
    static final int OFFSET_AT = 32;
    static final int RECEIVED_AT = 40;
    public static final int HEADER = 48;

    // A greeting has no stream to describe, and holds these in the same bytes.
    public static final int NONCE_AT = 16;
    public static final int COOKIE_AT = 24;
    public static final int PLACE_AT = 24;

    /** What a {@link DatagramSeal} adds. A {@link ReliableStream} never sees it, so the sizes below leave it out. */
    public static final int TRAILER = DatagramCipher.TRAILER;

    /** What every IPv4 host must take, less the headers of IP and UDP. */
    public static final int SMALLEST = 548 - TRAILER;

    public static final int LARGEST = 65_507 - TRAILER;

    /** "K", and the version of this format. */
    private static final short MARK = 0x4B03;

    private DatagramFormat() {}

    /** Whether the bytes up to the limit have a header of this format. */
    public static boolean isValid(ByteBuffer datagram) {
        return datagram.limit() >= HEADER
                && datagram.getShort(0) == MARK
                && datagram.get(KIND_AT) >= OPEN
                && datagram.get(KIND_AT) <= CHALLENGE;
    }

    /** Whether it is of a kind that opens a link. */
    public static boolean isGreeting(ByteBuffer datagram) {
        byte kind = datagram.get(KIND_AT);
        return kind == OPEN || kind == ACCEPT || kind == CHALLENGE;
    }

    /** Makes a whole datagram of a kind that opens or refuses a link. */
    public static void signal(ByteBuffer out, byte kind, long link, int largest) {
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
