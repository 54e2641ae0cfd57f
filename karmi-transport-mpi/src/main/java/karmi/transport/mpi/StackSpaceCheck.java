package karmi.transport.mpi;

/** A polling thread works for other links too, so its stack must not overflow halfway through such work. */
final class StackSpaceCheck {
    private static final int FRAMES = 200;

    private StackSpaceCheck() {}

    /** Overflows now unless there is room for a few more calls. */
    static void checkRoom() {
        if (descend(FRAMES) != FRAMES) {
            throw new AssertionError();
        }
    }

    private static int descend(int frames) {
        return frames == 0 ? 0 : descend(frames - 1) + 1;
    }
}
