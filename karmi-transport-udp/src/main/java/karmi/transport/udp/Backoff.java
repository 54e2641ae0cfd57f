package karmi.transport.udp;

/** When to ask again a peer that does not answer. */
final class Backoff {
    /** So many tries take a few seconds, and by then the pauses are at their longest. */
    private static final int MANY = 8;

    private int tries;
    private long time = Protocol.NEVER;

    long time() {
        return time;
    }

    /** Starts a pause, unless one is running. */
    void start(Path path, long now) {
        if (time == Protocol.NEVER) {
            time = now + path.timeout(tries);
        }
    }

    /** Ends a pause that brought no answer. Returns whether many have. */
    boolean expire() {
        time = Protocol.NEVER;
        tries = Math.min(tries + 1, MANY);
        return tries == MANY;
    }

    void reset() {
        tries = 0;
        time = Protocol.NEVER;
    }
}
