package jp.internal.async;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jp.internal.cluster.Job;
import org.jspecify.annotations.Nullable;

/**
 * Keeps calls in order when the node dies that was passing them on to a target that had moved here. Their caller then sends
 * the next by another way, while the last that was passed on may still run, or be on its way.
 *
 * <p>So a call tells this node of the deaths that its sender knows of. From then on no call from the dead node begins, and one
 * that has begun is waited for.
 */
final class RelayedCalls {
    /** The pairs that have a relayed call running here. Guarded by itself. */
    private final Set<CallerAndTarget> running = new HashSet<>();

    private final Job job;

    RelayedCalls(Job job) {
        this.job = job;
    }

    /** What a call brings along: how each dead node died, or null if there are none. */
    @Nullable
    Object news() {
        return job.deadNodes().any() ? job.deadNodes().all() : null;
    }

    void hear(@Nullable Object news) {
        if (news instanceof Map<?, ?> deathReasons) {
            deathReasons.forEach((node, deathReason) -> job.recordDeath((Integer) node, (String) deathReason));
        }
    }

    /** Gives false if the call must not begin. After true, {@link #leave} must follow. */
    boolean enter(CallerAndTarget pair, int sender) {
        synchronized (running) {
            awaitEnd(pair);
            return !job.isDead(sender) && running.add(pair);
        }
    }

    void leave(CallerAndTarget pair) {
        synchronized (running) {
            running.remove(pair);
            running.notifyAll();
        }
    }

    void awaitEnd(CallerAndTarget pair) {
        synchronized (running) {
            while (running.contains(pair)) {
                try {
                    running.wait();
                } catch (InterruptedException e) {
                    // No interrupt stops an asynchronous call.
                }
            }
        }
    }
}
