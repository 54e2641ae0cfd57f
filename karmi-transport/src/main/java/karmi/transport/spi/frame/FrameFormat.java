package karmi.transport.spi.frame;

/**
 * The layout of a frame, which carries one chunk of a message: the payload's length (4 bytes), flags (2), the number of
 * interrupts that the server delivered during the call (2), and the payload.
 */
public final class FrameFormat {
    /** The message ends with this frame. */
    public static final int LAST = 1;

    /** The sender gave up the message. */
    public static final int ABORTED = 2;

    /** The logical thread's interrupt flag is set. */
    public static final int INTERRUPTED = 4;

    /** The reply holds an exception. */
    public static final int EXCEPTION = 8;

    /** The reply has no values, and only confirms that an aborted request was dropped. */
    public static final int DROPPED = 16;

    /** The reply is from an object that gives out copies. */
    public static final int CACHED = 32;

    /** The message starts with an object that is for the layer above, and is none of the call's values. */
    public static final int PIGGYBACK = 64;

    static final int FLAGS_AT = 4;
    static final int INTERRUPTS_AT = 6;
    static final int HEADER = 8;

    /** What a connection's buffers start with. A thousand connections take 8 MB. */
    static final int SMALL = 4 << 10;

    /** The largest frame, header included. */
    static final int LARGEST = 256 << 10;

    private FrameFormat() {}

    /** The least of the few buffer sizes that holds so many bytes. */
    static int capacityFor(int bytes) {
        int capacity = SMALL;
        while (capacity < bytes) {
            capacity *= 4;
        }
        return capacity;
    }
}
