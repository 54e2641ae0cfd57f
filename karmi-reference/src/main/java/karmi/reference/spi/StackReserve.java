package karmi.reference.spi;

/**
 * Makes a {@link StackOverflowError} strike before a call begins, where it harms nothing, and not in the middle of a
 * frame, where it costs the connection and all the calls that share it.
 */
public final class StackReserve {
    /** Enough to abandon a call. */
    private static final int LITTLE = 16;

    /** The same over a link that may encrypt. Beside a system call, the longer check costs little. */
    private static final int MORE = 64;

    /** Enough to receive a nested call and answer it with the error, loading classes on the way. */
    private static final int AMPLE = 600;

    /** So many calls open on one thread suggest a recursion between nodes. */
    private static final int RECURSION = 8;

    /** Never changed. The compiler cannot know that, so it must keep the values below on the stack. */
    private static final long[] OPAQUE = new long[12];

    private static boolean hasTraced;

    private StackReserve() {}

    /** The first stack trace initializes classes of the JDK. An overflow there would leave the JVM unable to give any. */
    public static void beforeTrace() {
        if (!hasTraced) {
            checkAmple();
            hasTraced = Thread.currentThread().getStackTrace().length > 0;
        }
    }

    public static void check(int openCalls, boolean throughMemory) {
        require(openCalls >= RECURSION ? AMPLE : throughMemory ? LITTLE : MORE);
    }

    /** Overflows unless there is room to serve a call on this stack. */
    public static void checkAmple() {
        require(AMPLE);
    }

    /** Overflows unless there is room for so many frames of about 100 bytes. */
    public static void require(int levels) {
        if (descend(OPAQUE, levels) != 0) {
            throw new AssertionError();
        }
    }

    /** Takes more than 100 bytes of stack a level, compiled or not. */
    private static long descend(long[] v, int levels) {
        if (levels == 0) {
            return 0;
        }
        long a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5];
        long g = v[6], h = v[7], i = v[8], j = v[9], k = v[10], l = v[11];
        long below = descend(v, levels - 1);
        return (((((((((((below + a) ^ b) + c) ^ d) + e) ^ f) + g) ^ h) + i) ^ j) + k) ^ l;
    }
}
