package jp.internal.tasks;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.spi.JobSettings;
import jp.spi.control.TaskTally;

/** A node's part of what {@code --progress} shows. A loop's iteration counts as a task. */
public final class TaskCounts {
    /** Guards each count, so that it folds away. */
    public static final boolean ON = JobSettings.PROGRESS.orElse(false);

    private static final NodeLocal<TaskCounts> OF_NODE = new NodeLocal<>() {
        @Override
        protected TaskCounts create(Job job) {
            return new TaskCounts();
        }
    };

    public final LongAdder submitted = new LongAdder();
    public final LongAdder done = new LongAdder();
    public final LongAdder forks = new LongAdder();

    /** The threads that run an executor's task and are not blocked. */
    public volatile IntSupplier executorThreads = () -> 0;

    /** The same for forked tasks. */
    public volatile IntSupplier forkThreads = () -> 0;

    /** On node 0: what a save or restore of a checkpoint is doing, or empty. */
    public volatile String checkpoint = "";

    private TaskCounts() {}

    public static TaskCounts of(Job job) {
        return OF_NODE.get(job);
    }

    public TaskTally read() {
        int busyCores = Math.min(NodeCores.HERE, executorThreads.getAsInt() + forkThreads.getAsInt());
        return new TaskTally(submitted.sum(), done.sum(), forks.sum(), busyCores, NodeCores.HERE, checkpoint);
    }
}
