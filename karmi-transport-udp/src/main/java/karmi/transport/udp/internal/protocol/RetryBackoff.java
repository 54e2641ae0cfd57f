package karmi.transport.udp.internal.protocol;

/** When to ask again a peer that does not answer. */
final class RetryBackoff {
    /** So many tries take a few seconds, and by then the pauses are at their longest. */
    private static final int MANY = 8;

    private int tries;
    private long time = ReliableStream.NEVER;

    long time() {
        return time;
    }

    /** Starts a pause, unless one is running. */
    void start(CongestionControl congestion, long now) {
        if (time == ReliableStream.NEVER) {
            time = now + congestion.timeout(tries);
        }
    }

    /** Ends a pause that brought no answer. Returns whether many have. */
    boolean expire() {
        time = ReliableStream.NEVER;
        tries = Math.min(tries + 1, MANY);
        return tries == MANY;
    }

    void reset() {
        tries = 0;
        time = ReliableStream.NEVER;
    }
}
