package jp.internal.tasks.executor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides which other node gets an origin's next task, from the tasks that the origin has out on each. It does no I/O, and is not
 * thread-safe.
 *
 * <p>Each node gets one task for each core. That alone would leave it idle for a round trip after every task, so a node's window
 * grows while its tasks come back quickly. Long tasks that are caught in a large window are recalled when a core falls idle.
 */
final class NodeLoads {
    /** A window holds about this much work. Beside busy cores, each thread that a message wakes may wait for some milliseconds. */
    static final long WINDOW_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final int MOST_WINDOW = 8192;

    static final class Load {
        final int node;
        final int cores;

        /** Those that were sent and have not come back. */
        int tasks;

        /** Whether one of them is on its last try. */
        boolean hasLastTry;

        private int window;
        private boolean dead;
        private boolean listedAsFree;
        private boolean listedAsRoomy;

        /** Whether a recall would bring nothing: one is under way, or all tasks had started when the last arrived. */
        private boolean drained;

        private Load(int node, int cores) {
            this.node = node;
            this.cores = cores;
            this.window = cores;
        }

        /** How many of its tasks probably wait for a core. */
        int surplus() {
            return tasks - cores;
        }
    }

    private final List<Load> all = new ArrayList<>();

    // These list every node that qualifies, and are cleaned as they are read.
    private final ArrayDeque<Load> free = new ArrayDeque<>();
    private final ArrayDeque<Load> roomy = new ArrayDeque<>();

    private int tasksPerCore = 1;

    /** Spares the search. */
    private boolean mayRecall;

    /** Starts behind the origin, so that the tasks of different origins go to different nodes first. */
    NodeLoads(int origin, int[] cores) {
        for (int i = 1; i < cores.length; i++) {
            int node = (origin + i) % cores.length;
            if (cores[node] > 0) {
                all.add(new Load(node, cores[node]));
            }
        }
        all.forEach(this::list);
    }

    private int limitOf(Load load) {
        return Math.max(load.window, load.cores * tasksPerCore);
    }

    /** A window is refilled once it is half empty, so that the tasks share a message. */
    private void list(Load load) {
        if (!load.listedAsFree && load.tasks < load.cores) {
            load.listedAsFree = true;
            free.add(load);
        }
        if (!load.listedAsRoomy && load.surplus() <= (limitOf(load) - load.cores) / 2) {
            load.listedAsRoomy = true;
            roomy.add(load);
        }
    }

    /** Tasks that block on the origin will block elsewhere too, and then every core needs several. */
    void setTasksPerCore(int count) {
        boolean grows = count > tasksPerCore;
        tasksPerCore = count;
        if (grows) {
            all.forEach(this::list);
        }
    }

    boolean hasFreeCore() {
        while (!free.isEmpty() && (free.element().dead || free.element().surplus() >= 0)) {
            free.remove().listedAsFree = false;
        }
        return !free.isEmpty();
    }

    /** Gives such nodes in turn. */
    @Nullable
    Load withFreeCore() {
        return hasFreeCore() ? rotate(free) : null;
    }

    /** Gives a node with room in its window, unless a task would wait longer there than among so many at the origin. */
    @Nullable
    Load withRoom(int waiting) {
        while (!roomy.isEmpty() && (roomy.element().dead || roomy.element().tasks >= limitOf(roomy.element()))) {
            roomy.remove().listedAsRoomy = false;
        }
        Load load = roomy.isEmpty() ? null : rotate(roomy);
        return load != null && load.tasks - load.cores * tasksPerCore < waiting ? load : null;
    }

    private static Load rotate(ArrayDeque<Load> queue) {
        queue.add(queue.element());
        return queue.remove();
    }

    /**
     * The least loaded living node for a task whose node has died. Tasks on their last tries are kept apart, so that the one that
     * kills its node takes no other with it. Node 0 is spared, since the job ends with it.
     */
    @Nullable
    Load forRetry(boolean isLastTry) {
        Load best = null;
        for (Load load : all) {
            if (isFitForRetry(load)
                    && !(isLastTry && load.hasLastTry)
                    && (best == null || load.surplus() < best.surplus())) {
                best = load;
            }
        }
        return best;
    }

    boolean canRetry() {
        return all.stream().anyMatch(NodeLoads::isFitForRetry);
    }

    private static boolean isFitForRetry(Load load) {
        return !load.dead && load.node != 0;
    }

    void sent(Load load) {
        load.tasks++;
        load.drained = false;
        mayRecall |= load.surplus() > 0;
    }

    /** A task has run, and its outcome came so long after it was sent. */
    void ran(Load load, long nanos) {
        if (nanos > WINDOW_NANOS) {
            load.window = Math.max(load.cores, load.window - 1);
        } else if (2 * load.tasks >= load.window && load.window < MOST_WINDOW) {
            load.window++;
        }
        cameBack(load);
    }

    void cameBack(Load load) {
        load.tasks--;
        list(load);
    }

    /** The node with most tasks that wait for a core. {@link #recalled} must follow. */
    @Nullable
    Load toRecallFrom() {
        Load most = null;
        for (Load load : mayRecall ? all : List.<Load>of()) {
            if (!load.dead && !load.drained && load.surplus() > (most == null ? 0 : most.surplus())) {
                most = load;
            }
        }
        mayRecall = most != null;
        if (most != null) {
            most.drained = true;
            most.window = most.cores;
        }
        return most;
    }

    void recalled(Load load, boolean hasMore) {
        load.drained &= !hasMore;
        mayRecall |= hasMore;
    }

    void died(int node) {
        all.forEach(load -> load.dead |= load.node == node);
    }

    List<Load> withTasks() {
        return all.stream().filter(load -> load.tasks > 0).toList();
    }
}
