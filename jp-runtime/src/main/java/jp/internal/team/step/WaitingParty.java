package jp.internal.team.step;

import karmi.transport.spi.waiting.PollingPolicy;

/** A thread that takes part in a collective operation. It polls for a moment before it sleeps. */
public interface WaitingParty {
    PollingPolicy polling();

    /**
     * Throws if the wait is in vain. Otherwise it must leave the interrupt flag clear. It may make calls.
     *
     * @return the longest sleep in milliseconds, or 0 for no limit
     */
    long beforeSleep();

    /** It has sent a frame of this size. This is said only in a job that is profiled. */
    default void sent(int bytes) {}
}
