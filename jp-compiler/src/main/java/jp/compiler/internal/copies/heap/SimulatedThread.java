package jp.compiler.internal.copies.heap;

import org.jspecify.annotations.Nullable;

/**
 * A thread of the program. It runs to its end as soon as it is started, and counts as running beside the others until
 * it is joined.
 */
public final class SimulatedThread {
    static final long NEVER = Long.MAX_VALUE;

    final @Nullable SimulatedThread starter;
    final long started;
    long ended = NEVER;

    /** An asynchronous call overlaps other threads, but nothing that follows its start can reach its arguments. */
    boolean isAsynchronous;

    /** When it last waited for another thread, and when it last did that, slept or took a lock. */
    long lastWait;

    long lastSynchronization;
    public int locksHeld;

    /** How often its code has been run. */
    public int passes;

    /** Whether another thread has since stored an object where this one looked for some. */
    public boolean hasNewInput;

    SimulatedThread(@Nullable SimulatedThread starter, long started) {
        this.starter = starter;
        this.started = started;
        this.lastWait = starter == null ? 0 : starter.lastWait;
        this.lastSynchronization = starter == null ? 0 : starter.lastSynchronization;
    }

    public boolean isRunning() {
        return ended == NEVER && !isAsynchronous;
    }

    /** Whether this started another thread, directly or not. */
    boolean isAbove(SimulatedThread other) {
        return other.starter != null && (other.starter == this || isAbove(other.starter));
    }

    boolean overlaps(SimulatedThread other) {
        return other != this
                && !isAbove(other)
                && !other.isAbove(this)
                && started < other.ended
                && other.started < ended;
    }
}
