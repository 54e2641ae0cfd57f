package karmi.serial.internal.hooks;

/**
 * Stops nested hooks shortly before the stack ends. A real overflow could strike in the transport, in a class's
 * description or in a static initializer, and the damage would outlast the message.
 */
final class StackHeadroom {
    private static final int FIRST_CHECKED_DEPTH = 64;
    private static final int CHECK_EVERY = 8;

    /** At least 64 bytes each, even when compiled. */
    private static final int PROBE_FRAMES = 768;

    private StackHeadroom() {}

    /** Whether a hook may start inside that many others. */
    static boolean allows(int depth) {
        if (depth < FIRST_CHECKED_DEPTH || depth % CHECK_EVERY != 0) {
            return true;
        }
        try {
            descend(PROBE_FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
            return true;
        } catch (StackOverflowError e) {
            return false;
        }
    }

    /** The values are needed after the call, so each frame has to hold them. */
    private static long descend(int left, long a, long b, long c, long d, long e, long f, long g, long h) {
        if (left == 0) {
            return a;
        }
        long below = descend(left - 1, a + b, b + c, c + d, d + e, e + f, f + g, g + h, h + a);
        return ((((below ^ a) * b ^ c) * d ^ e) * f ^ g) * h;
    }
}
