package jp.internal.placement;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import jp.lang.RemoteThread;
import org.jspecify.annotations.Nullable;

/**
 * The default place of one node's new objects. Each {@code new} expression goes round all nodes by itself: with one turn for
 * all of them, a loop that makes two objects would put each kind on every other node.
 *
 * <p>An object goes to the node that its expression used least recently. Among those that it has never used, the same is asked
 * of the object's class, and then of its {@link Role}, so that expressions which run only once spread their objects too.
 */
final class RoundRobinPlacement {
    /** These take turns apart, so a thread and its task get the same node, and two tasks get different ones. */
    private enum Role {
        THREAD,
        TASK,
        DATA;

        static Role of(Class<?> type) {
            if (RemoteThread.class.isAssignableFrom(type)) {
                return THREAD;
            }
            return Runnable.class.isAssignableFrom(type) || Callable.class.isAssignableFrom(type) ? TASK : DATA;
        }
    }

    private final int self;
    private final int nodeCount;
    private final IntPredicate isDead;

    /** For each expression, class and role: the turn in which it last used each node, or 0. */
    private final Map<Object, long[]> lastTurns = new HashMap<>();

    private long turn;

    RoundRobinPlacement(int self, int nodeCount, IntPredicate isDead) {
        this.self = self;
        this.nodeCount = nodeCount;
        this.isDead = isDead;
    }

    /** Gives the node for a new object. The site names its {@code new} expression, if that is known. */
    synchronized int next(@Nullable String site, Class<?> type) {
        long[][] histories = {historyOf(site != null ? site : type), historyOf(type), historyOf(Role.of(type))};
        // Each node starts with itself, so that the first objects of all nodes do not meet on node 0.
        int best = self;
        for (int step = 1; step < nodeCount; step++) {
            int node = (self + step) % nodeCount;
            if (isLessRecent(node, best, histories) && !isDead.test(node)) {
                best = node;
            }
        }
        turn++;
        for (long[] history : histories) {
            history[best] = turn;
        }
        return best;
    }

    private long[] historyOf(Object key) {
        long[] history = lastTurns.get(key);
        if (history == null) {
            history = new long[nodeCount];
            lastTurns.put(key, history);
        }
        return history;
    }

    private static boolean isLessRecent(int node, int other, long[][] histories) {
        for (long[] history : histories) {
            if (history[node] != history[other]) {
                return history[node] < history[other];
            }
        }
        return false;
    }
}
