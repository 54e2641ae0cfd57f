package karmi.reference.internal.cache;

import karmi.reference.spi.cache.CopyOffer;

/**
 * Whether one copy may be read, as its reader knows it. An invalidation can overtake the answer that it is meant for, so it also
 * voids the question that is under way. The caller locks all but {@link #until}. Times are positive.
 */
class CopyValidity {
    /** The end of the lease, or 0. */
    volatile long until;

    private long stamp;
    private long invalidations;

    /** What a question must remember. */
    record Question(long stamp, long invalidations, long asked) {}

    final Question ask(long now) {
        return new Question(stamp, invalidations, now);
    }

    /** Whether the answer to this question can still be used. */
    final boolean stands(Question question) {
        return question.invalidations == invalidations;
    }

    /** For a question that {@link #stands}, once the offer's state is in place. */
    final void accept(Question question, CopyOffer offer) {
        stamp = offer.stamp();
        until = question.asked + offer.leaseNanos();
    }

    /** Returns whether there was a copy, current or expired. */
    final boolean revoke() {
        invalidations++;
        return discard();
    }

    /** Gives up the copy, but not a question. Returns whether there was one. */
    final boolean discard() {
        boolean had = stamp != 0;
        until = 0;
        stamp = 0;
        return had;
    }
}
