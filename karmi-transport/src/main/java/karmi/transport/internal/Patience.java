package karmi.transport.internal;

/**
 * Decides how long one thread polls before it sleeps. Being woken costs more than a whole polled round trip, so it
 * polls briefly, and yields between polls in case the peer needs this core.
 *
 * <p>Beside a thread that computes, a yield gives away a whole time slice, while a sleeper is woken at once. So a yield
 * that takes that long stops all polling in this JVM for a while, and for longer each time that it happens again.
 */
public final class Patience {
    private static final int SPINS = 2;
    private static final long WINDOW_NANOS = 200_000;
    private static final long LOST_SLICE_NANOS = 700_000;
    private static final long SHORTEST_PAUSE_NANOS = 2_000_000;
    private static final long LONGEST_PAUSE_NANOS = 250_000_000;

    /** After so many waits in a row that outlasted the window, only every so-manieth wait polls. */
    private static final int MISSES = 8;

    // Races on these two only change how long a pause is.
    private static volatile long pausedUntil = System.nanoTime();
    private static volatile long pauseNanos = SHORTEST_PAUSE_NANOS;

    private long began;
    private int misses;
    private boolean gaveUp;

    /**
     * Pauses between two polls, or returns false if it is time to sleep.
     *
     * @param polls how many polls of this wait came to nothing before the last one
     */
    public boolean pollAgain(int polls) {
        long now = System.nanoTime();
        if (polls == 0) {
            began = now;
            misses = gaveUp ? misses + 1 : 0;
            gaveUp = now - pausedUntil < 0 || (misses > MISSES && misses % MISSES != 0);
        }
        if (gaveUp || now - began > WINDOW_NANOS) {
            gaveUp = true;
            return false;
        }
        if (polls < SPINS) {
            Thread.onSpinWait();
        } else {
            yieldCore(now);
        }
        return true;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield is for speed alone.
    private static void yieldCore(long before) {
        Thread.yield();
        long after = System.nanoTime();
        long lastEnd = pausedUntil;
        if (after - before > LOST_SLICE_NANOS && after - lastEnd > 0) {
            // Polling that lasted no longer than the slice it then lost was not worth it.
            boolean again = before - lastEnd < after - before;
            long pause = again ? Math.min(4 * pauseNanos, LONGEST_PAUSE_NANOS) : SHORTEST_PAUSE_NANOS;
            pauseNanos = pause;
            pausedUntil = after + pause;
        }
    }
}
