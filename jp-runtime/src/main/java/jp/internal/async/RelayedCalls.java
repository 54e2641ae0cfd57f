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
    private static final Set<CallerAndTarget> RUNNING = new HashSet<>();

    private RelayedCalls() {}

    /** What a call brings along: how each dead node died, or null if there are none. */
    static @Nullable Object news() {
        return Job.current().deadNodes().any() ? Job.current().deadNodes().all() : null;
    }

    static void hear(@Nullable Object news) {
        if (news instanceof Map<?, ?> deathReasons) {
            deathReasons.forEach(
                    (node, deathReason) -> Job.current().recordDeath((Integer) node, (String) deathReason));
        }
    }

    /** Gives false if the call must not begin. After true, {@link #leave} must follow. */
    static boolean enter(CallerAndTarget pair, int sender) {
        synchronized (RUNNING) {
            awaitEnd(pair);
            return !Job.current().isDead(sender) && RUNNING.add(pair);
        }
    }

    static void leave(CallerAndTarget pair) {
        synchronized (RUNNING) {
            RUNNING.remove(pair);
            RUNNING.notifyAll();
        }
    }

    static void awaitEnd(CallerAndTarget pair) {
        synchronized (RUNNING) {
            while (RUNNING.contains(pair)) {
                try {
                    RUNNING.wait();
                } catch (InterruptedException e) {
                    // No interrupt stops an asynchronous call.
                }
            }
        }
    }
}
