package karmi.serial.internal.wire;

/**
 * The kinds of segment. A chunk is a run of whole segments, each a varint {@code length << 3 | kind} and that many
 * bytes. A reader can thus find class descriptions and the message's end without understanding the data.
 */
final class SegmentFormat {
    /** The message's last data. */
    static final int LAST = 0;

    static final int DATA = 1;

    /** The start of a {@link #CLASSES} or {@link #PACKED} segment that did not fit its chunk. */
    static final int PIECE = 2;

    /** Class descriptions, ahead of the data that uses them. */
    static final int CLASSES = 3;

    /** Data, as its length in four bytes and an LZ4 block. */
    static final int PACKED = 4;

    /** The end of a message that the sender gave up. */
    static final int ABORT = 5;

    static final int KIND_BITS = 3;
    static final int MAX_HEADER = 5;
    static final int MAX_LENGTH = 1 << 27;
    static final int MAX_UNPACKED = 2 * WireOutput.BLOCK;

    private SegmentFormat() {}
}
