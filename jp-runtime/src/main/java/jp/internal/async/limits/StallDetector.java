package jp.internal.async.limits;

import java.util.Collections;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Tells one who waits for room when to give up. No node can see whether calls wait for each other, so they are taken to
 * once none has ended for a while, and none has shown the same {@link ActivitySigns sign of work} twice in a row.
 */
public final class StallDetector {
    /** The time is counted in samples, so that a pause of the whole JVM counts as only one. */
    private static final int SAMPLES = 4;

    private static final long LEAST_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final long intervalNanos;
    private final LongSupplier clock;

    private long seenProgress;
    private long lookedAt;
    private long sampledAt;
    private int quietSamples;
    private Set<Long> lastSigns = Set.of();

    StallDetector(long millis, LongSupplier clock) {
        this.intervalNanos = TimeUnit.MILLISECONDS.toNanos(millis) / SAMPLES;
        this.clock = clock;
        lookedAt = clock.getAsLong();
        sampledAt = lookedAt;
    }

    public StallDetector() {
        this(AsyncLimits.STALL_MILLIS.value(), System::nanoTime);
    }

    /**
     * To be asked several times a second during a wait; after a longer gap, a new wait begins. It stays true until something
     * changes, so that a stream of calls is not refused one at a time.
     *
     * @param progress any number that changes when a call ends
     */
    public synchronized boolean hasLasted(long progress, Supplier<Set<Long>> signs) {
        long now = clock.getAsLong();
        if (progress != seenProgress || now - lookedAt > intervalNanos + LEAST_GAP_NANOS) {
            seenProgress = progress;
            sampledAt = now;
            quietSamples = 0;
            lastSigns = Set.of();
        }
        lookedAt = now;
        if (now - sampledAt < intervalNanos) {
            return quietSamples == SAMPLES;
        }
        // A sample can take long, so it only counts at the next look, which knows whether a call has ended meanwhile.
        boolean lasted = quietSamples == SAMPLES;
        Set<Long> current = signs.get();
        quietSamples = Collections.disjoint(current, lastSigns) ? Math.min(SAMPLES, quietSamples + 1) : 0;
        lastSigns = current;
        sampledAt = now;
        return lasted && quietSamples == SAMPLES;
    }

    /** Ends the reason of a refusal. */
    public static String advice() {
        return "none has ended for " + AsyncLimits.STALL_MILLIS.value()
                + " ms, so they may be waiting for this one. Raise that" + " limit, or " + AsyncLimits.STALL_MILLIS
                + " if they are only slow";
    }
}
