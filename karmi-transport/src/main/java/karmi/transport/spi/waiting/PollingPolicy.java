package karmi.transport.spi.waiting;

/**
 * Decides how long one thread polls before it sleeps. Being woken costs more than a whole polled round trip, so it
 * polls briefly, and yields between polls in case the peer needs this core.
 *
 * <p>Beside a thread that computes, a yield gives away a whole time slice, while a sleeper is woken at once. So each
 * thread sets the slices that it lost against what polling gained. Too much debt stops its polling for a
 * while, and for longer each time, until the debt is paid off.
 */
public final class PollingPolicy {
    private static final long WINDOW_NANOS = 200_000;

    /** One yield can outlast the window when many callers share a core, and then the next poll usually succeeds. */
    private static final int FEWEST_POLLS = 4;

    private static final long LOST_SLICE_NANOS = 700_000;
    private static final long GAIN_NANOS = 20_000;
    private static final long MOST_DEBT_NANOS = 5_000_000;
    private static final long SHORTEST_PAUSE_NANOS = 2_000_000;
    private static final long LONGEST_PAUSE_NANOS = 250_000_000;

    /** After so many waits in a row that outlasted the window, only one in so many polls. */
    private static final int MISSES = 8;

    /** New threads start with the pause that another last took, since a short life has no time to learn. */
    private static volatile long latestPauseEnd = System.nanoTime();

    /** About as long as a call through shared memory takes. A yield alone can take longer. */
    private static final int SPINS = 96;

    private long pausedUntil = latestPauseEnd;
    private long began;
    private int misses;
    private boolean gaveUp;
    private long debt;
    private long pause = SHORTEST_PAUSE_NANOS;

    /** As {@link #pollAgain(int)}, but the first polls of a link that only reads memory follow each other at once. */
    public boolean pollAgain(int polls, boolean memory) {
        if (memory && polls < SPINS) {
            Thread.onSpinWait();
            return true;
        }
        return pollAgain(memory ? polls - SPINS : polls);
    }

    /**
     * Yields between two polls, or returns false if it is time to sleep.
     *
     * @param polls how many polls of this wait came to nothing before the last one
     */
    @SuppressWarnings("ThreadPriorityCheck") // The yield is for speed alone.
    public boolean pollAgain(int polls) {
        long now = System.nanoTime();
        if (polls == 0) {
            begin(now);
        }
        if (gaveUp || (polls >= FEWEST_POLLS && now - began > WINDOW_NANOS)) {
            gaveUp = true;
            return false;
        }
        Thread.yield();
        long after = System.nanoTime();
        if (after - now > LOST_SLICE_NANOS) {
            lose(after - now, after);
        } else {
            // The core was free, or went to threads that soon waited again.
            gain(after - now);
        }
        return true;
    }

    private void begin(long now) {
        began = now;
        if (now - pausedUntil < 0) {
            misses = 0;
            gaveUp = true;
            return;
        }
        if (gaveUp) {
            misses++;
        } else {
            misses = 0;
            gain(GAIN_NANOS);
        }
        gaveUp = misses > MISSES && misses % MISSES != 0;
    }

    private static void share(long pauseEnd) {
        latestPauseEnd = pauseEnd;
    }

    private void gain(long nanos) {
        debt = Math.max(0, debt - nanos);
        if (debt == 0) {
            pause = SHORTEST_PAUSE_NANOS;
        }
    }

    private void lose(long nanos, long now) {
        gaveUp = true;
        debt += nanos;
        if (debt > MOST_DEBT_NANOS) {
            debt = MOST_DEBT_NANOS;
            pausedUntil = now + pause;
            share(pausedUntil);
            pause = Math.min(4 * pause, LONGEST_PAUSE_NANOS);
        }
    }
}
