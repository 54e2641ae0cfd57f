package karmi.transport.mpi;

/**
 * How long the progress thread sleeps: for a fraction of the time since it was last needed. What only the timer can
 * find is then late by no more than that fraction of the wait. With wake-ups, the timer slows down much sooner.
 */
final class PollInterval {
    static final long SHORTEST = 20_000;

    /** Each turn can cost 100 microseconds on a core that has gone idle, and an idle rank should use under 1% of one. */
    private static final long LONGEST = 20 * WakeupSocket.MILLISECOND;

    private static final long LONGEST_WITH_WAKEUPS = 250 * WakeupSocket.MILLISECOND;
    private static final int FRACTION = 16;

    private long quietSince;
    private long planned;

    PollInterval(long now) {
        quietSince = now;
    }

    /** Whether the sleep under way is much longer than this. */
    boolean isSlowerThan(long pause) {
        return planned > 2 * pause;
    }

    /** Makes the next sleeps about this short. The caller ends the current one if it {@link #isSlowerThan} that. */
    void hurry(long pause, long now) {
        long since = now - FRACTION * pause;
        if (since - quietSince > 0) {
            quietSince = since;
        }
    }

    /** Notes that the current sleep is being ended. */
    void cutShort() {
        planned = 0;
    }

    /** @param wakeupsSuffice whether wake-ups will tell of all that matters, so that the timer only backs it up */
    long next(boolean wakeupsSuffice, long now) {
        long quiet = now - quietSince;
        planned = wakeupsSuffice
                ? Math.min(
                        LONGEST_WITH_WAKEUPS,
                        Math.max(WakeupSocket.MILLISECOND, quiet - FRACTION * WakeupSocket.MILLISECOND))
                : Math.min(LONGEST, Math.max(SHORTEST, quiet / FRACTION));
        return planned;
    }
}
