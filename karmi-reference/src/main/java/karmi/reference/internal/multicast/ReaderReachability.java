package karmi.reference.internal.multicast;

import java.util.concurrent.TimeUnit;

/** Whether multicast reaches one reader, and how fast it answers. Until it has answered once, no write waits for it to. */
final class ReaderReachability {
    static final int MOST_MISSES = 3;
    static final long LEAST_TIMEOUT = TimeUnit.MILLISECONDS.toNanos(2);
    static final long MOST_TIMEOUT = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(10);

    private int misses = MOST_MISSES;
    private long newestAnswered = Long.MIN_VALUE;
    private long lastProbe;
    private long pause;
    private long roundTrip;
    private long deviation;

    boolean isReached() {
        return misses < MOST_MISSES;
    }

    /** For a reader that is not reached. Returns whether it is time to try again, and then counts that as done. */
    boolean probe(long now) {
        if (pause != 0 && now - lastProbe < pause) {
            return false;
        }
        lastProbe = now;
        pause = Math.min(Math.max(FIRST_PAUSE, 2 * pause), LONGEST_PAUSE);
        return true;
    }

    /** It has acknowledged a multicast, perhaps after its round. A duplicate says nothing about the network of now. */
    void answered(long sequence, long nanos) {
        if (sequence <= newestAnswered) {
            return;
        }
        newestAnswered = sequence;
        misses = 0;
        pause = 0;
        // The estimate of RFC 6298. The cap keeps one pause of the collector from lasting in it.
        long sample = Math.max(1, Math.min(nanos, MOST_TIMEOUT));
        if (roundTrip == 0) {
            roundTrip = sample;
            deviation = sample / 2;
        } else {
            deviation += (Math.abs(sample - roundTrip) - deviation) / 4;
            roundTrip += (sample - roundTrip) / 8;
        }
    }

    /** A round that is older than one that it has answered was only unlucky. */
    void missed(long sequence) {
        if (sequence > newestAnswered && misses < MOST_MISSES) {
            misses++;
        }
    }

    long timeoutNanos() {
        return Math.max(LEAST_TIMEOUT, Math.min(roundTrip + 4 * deviation, MOST_TIMEOUT));
    }
}
