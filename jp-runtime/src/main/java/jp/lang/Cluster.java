package jp.lang;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.IntConsumer;
import jp.internal.cluster.Job;
import jp.internal.tasks.NodeCores;
import jp.internal.tasks.executor.ClusterExecutor;
import jp.internal.tasks.stealing.ParallelLoop;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks and loops on all cores of all nodes. A task is copied when it is submitted, and its result when it ends, wherever it
 * runs. Remote objects, shared arrays, futures and these executors pass by reference.
 */
public final class Cluster {
    private Cluster() {}

    /**
     * Makes an executor that runs each task at most once. Submitting blocks while this node's unfinished tasks fill a quarter of its
     * heap. A task that cannot be copied, or whose node dies, fails its future with a {@link RemoteError}. The job waits for
     * unfinished tasks, and not for an idle executor.
     */
    public static ExecutorService newExecutor() {
        return ClusterExecutor.create(Job.current(), false);
    }

    /**
     * As {@link #newExecutor}, but under {@code --keep-going} a task whose node has died runs again elsewhere, three times in all. So
     * its effects, other than its result, can happen more than once.
     */
    public static ExecutorService newRetryingExecutor() {
        return ClusterExecutor.create(Job.current(), true);
    }

    /** The number of cores of all living nodes. */
    public static int cores() {
        return NodeCores.ofLivingNodes(Job.current());
    }

    /**
     * Runs the body for each index from {@code from} up to {@code to}, which is left out, and waits for all. The body is copied once
     * for each thread that runs it. If it throws, the ranges that have not begun are skipped, and one exception is thrown here.
     */
    public static void forEach(int from, int to, IntConsumer body) {
        ParallelLoop.forEach(Job.current(), from, to, body);
    }

    /** Applies a function to copies of the items, as {@link #forEach} would, and gives the results in order, in a new list. */
    public static <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
            List<? extends T> items, Function<? super T, ? extends R> function) {
        return ParallelLoop.map(Job.current(), items, function);
    }
}
