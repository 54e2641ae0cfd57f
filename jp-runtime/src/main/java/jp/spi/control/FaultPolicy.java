package jp.spi.control;

import java.util.List;

/**
 * What a job does about nodes that fail.
 *
 * @param timeoutMillis the silence after which a node counts as dead
 * @param keepGoing whether the job outlives the death of any node but 0
 */
public record FaultPolicy(long timeoutMillis, boolean keepGoing) {
    public static final int TEXTS = 2;

    /** How many beats fit into a time-out. */
    private static final int BEATS = 8;

    public static FaultPolicy of(List<String> texts) {
        return new FaultPolicy(Long.parseLong(texts.get(0)), Boolean.parseBoolean(texts.get(1)));
    }

    public List<String> texts() {
        return List.of(Long.toString(timeoutMillis), Boolean.toString(keepGoing));
    }

    public long beatMillis() {
        return Math.max(1, timeoutMillis / BEATS);
    }

    /** How long a client of a relay goes without a beat before it comes back to the launcher. */
    long relayPatienceMillis() {
        return beatMillis() * 5 / 2;
    }

    /** By then a client that still runs has come back from a silent relay. */
    public long returnMillis() {
        return 3 * beatMillis();
    }

    /** How long a rank waits to hear from the launcher. The launcher gives up first, so that it is the one to speak. */
    public long orphanMillis() {
        return 2 * timeoutMillis;
    }
}
