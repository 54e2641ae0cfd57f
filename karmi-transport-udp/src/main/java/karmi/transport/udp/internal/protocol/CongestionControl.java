package karmi.transport.udp.internal.protocol;

/** What a sender has learnt of the way to its peer: the round-trip time, and how many bytes may be under way. */
final class CongestionControl {
    /** Covers a delayed acknowledgement, and the lateness of the timer that sends it. */
    private static final long LEAST_TIMEOUT_NANOS = 8_000_000;

    private static final long LONGEST_TIMEOUT_NANOS = 1_000_000_000;
    private static final long FIRST_TIMEOUT_NANOS = 25_000_000;
    private static final long LEAST_REORDERING_NANOS = 50_000;

    // In segments.
    private static final int FIRST_WINDOW = 10;
    private static final int LEAST_WINDOW = 4;

    private final int segment;
    private long roundTrip = -1;
    private long deviation;
    private long window;
    private long threshold = Long.MAX_VALUE;

    /** What was sent before this stamp says nothing about the present window. */
    private long reducedAt;

    CongestionControl(int segment) {
        this.segment = segment;
        this.window = (long) FIRST_WINDOW * segment;
    }

    /** Smooths as RFC 6298 does. */
    void measured(long nanos) {
        long sample = Math.min(nanos, LONGEST_TIMEOUT_NANOS);
        if (roundTrip < 0) {
            roundTrip = sample;
            deviation = sample / 2;
        } else {
            deviation += (Math.abs(sample - roundTrip) - deviation) / 4;
            roundTrip += (sample - roundTrip) / 8;
        }
    }

    /** How long to wait for an answer after so many tries in vain. */
    long timeout(int tries) {
        long first = roundTrip < 0 ? FIRST_TIMEOUT_NANOS : roundTrip + 4 * deviation + LEAST_TIMEOUT_NANOS;
        return Math.min(first << Math.min(tries, 16), LONGEST_TIMEOUT_NANOS);
    }

    /** How late a segment that was overtaken may be before it counts as lost. */
    long reordering() {
        return Math.max(roundTrip / 4, LEAST_REORDERING_NANOS);
    }

    /** The congestion window, in bytes. */
    long window() {
        return window;
    }

    /** A segment with this stamp has arrived, while so many bytes were under way. An unused window does not grow. */
    void delivered(long stamp, int length, int underWay) {
        if (stamp > reducedAt && underWay >= window / 4) {
            window += window < threshold ? length : Math.max(1, (long) segment * length / window);
        }
    }

    /** Halves the window, once for all the losses of one round trip. */
    void lost(long stamp, long latestStamp) {
        if (stamp > reducedAt) {
            reducedAt = latestStamp;
            window = Math.max(window / 2, (long) LEAST_WINDOW * segment);
            threshold = window;
        }
    }

    /** After a long silence, what was learnt of the window no longer holds. */
    void forget() {
        window = Math.min(window, (long) FIRST_WINDOW * segment);
    }
}
