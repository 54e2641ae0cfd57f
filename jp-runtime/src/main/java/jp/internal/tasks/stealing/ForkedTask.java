package jp.internal.tasks.stealing;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jp.gen.Copies;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.profile.ProfileHooks;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * One fork of a task, as the JDK's pool sees it. It keeps a failure to itself, since the JDK would throw a look-alike of the
 * exception at the join.
 */
@SuppressWarnings("serial") // It is never serialized.
public class ForkedTask extends ForkJoinTask<@Nullable Void> {
    /** Null once it has ended. */
    @Nullable
    StealableTask<?> task;

    /** The pool that has given it to another node. A joiner that misses this only makes its node ask for work later. */
    @Nullable
    StealingPool givenAwayBy;

    // Written before it completes.
    private @Nullable Object result;
    private @Nullable Throwable failure;

    ForkedTask(@Nullable StealableTask<?> task) {
        this.task = task;
    }

    /** Forks a copy of a task of the program's. */
    public static void forkCopy(Job job, StealableTask<?> original) {
        StealableTask<?> copy;
        try {
            copy = Copies.argument(original, original.name().label());
        } catch (RemoteError notCopied) {
            original.forked = new ForkedTask(null);
            original.forked.end(null, notCopied);
            return;
        }
        original.forked = fork(job, copy);
    }

    static ForkedTask fork(Job job, StealableTask<?> task) {
        if (Thread.currentThread() instanceof StealingPool.Worker) {
            ForkedTask forked = new ForkedTask(task);
            forked.fork();
            return forked;
        }
        return StealingPool.of(job).start(task, RootTask.MOST_HOPS);
    }

    /** Computes the task itself on this thread, unless it has been forked or cancelled. */
    public static void invokeHere(StealableTask<?> task) {
        if (task.forked == null) {
            ForkedTask record = new ForkedTask(null);
            task.forked = record;
            try {
                record.result = task.compute();
            } catch (Throwable thrown) {
                record.failure = thrown;
            }
            record.quietlyComplete();
        }
    }

    /** The task's last fork, or null. */
    public static @Nullable ForkedTask of(StealableTask<?> task) {
        return task.forked;
    }

    /** Cancels a task, forked or not. One that has started runs on, and its result is dropped. */
    public static boolean cancel(StealableTask<?> task) {
        if (task.forked == null) {
            task.forked = new ForkedTask(null);
        }
        return task.forked.cancel(false);
    }

    @Override
    protected final boolean exec() {
        StealableTask<?> running = task;
        task = null;
        if (running != null) {
            // The JDK lets no other thread help a pool that is not its common one.
            StealingPool.Worker worker = (StealingPool.Worker) Thread.currentThread();
            StealingPool pool = (StealingPool) worker.getPool();
            starting();
            worker.depth++;
            try {
                result = running.computeCopy();
            } catch (Throwable thrown) {
                failure = TaskCopy.thrown(thrown);
            }
            if (--worker.depth == 0 && pool.queuedTasks() == 0) {
                pool.wakeBalancer();
            }
            if (Job.PROFILED) {
                ProfileHooks.localCall();
            }
            if (TaskCounts.ON && !(running instanceof RangeTask)) {
                TaskCounts.of(pool.job).forks.increment();
            }
            ended(result, failure);
        }
        return true;
    }

    /** Ends a task that this node has not run. */
    final void end(@Nullable Object value, @Nullable Throwable thrown) {
        task = null;
        result = value;
        failure = thrown;
        quietlyComplete();
        ended(value, thrown);
    }

    void starting() {}

    void ended(@Nullable Object value, @Nullable Throwable thrown) {}

    /** Whether another node may have it now. */
    boolean mayLeave() {
        return true;
    }

    /** How many more nodes it may go to. */
    int hopsLeft() {
        return RootTask.MOST_HOPS;
    }

    /** Waits, and gives the result or throws the failure as it is. */
    public final @Nullable Object joinResult() {
        beforeWait();
        quietlyJoin();
        if (isCancelled()) {
            throw new CancellationException();
        }
        // Only the pool's own code can have failed in that way, as at the end of a stack.
        Throwable thrown = isCompletedAbnormally() ? getException() : failure;
        if (thrown != null) {
            throw RuntimeOperation.unchecked(thrown);
        }
        return result;
    }

    /** As {@code Future.get}. A negative time means no limit. */
    public final @Nullable Object getResult(long nanos)
            throws InterruptedException, ExecutionException, TimeoutException {
        beforeWait();
        Object unused = nanos < 0 ? get() : get(nanos, TimeUnit.NANOSECONDS);
        if (failure != null) {
            throw new ExecutionException(failure);
        }
        return result;
    }

    /** Null unless it has failed or been cancelled. */
    public final @Nullable Throwable failure() {
        return !isDone() ? null : isCompletedAbnormally() ? getException() : failure;
    }

    private void beforeWait() {
        StealingPool pool = givenAwayBy;
        if (pool != null && !isDone()) {
            pool.wakeBalancer();
        }
    }

    @Override
    public final @Nullable Void getRawResult() {
        return null;
    }

    @Override
    protected final void setRawResult(@Nullable Void unused) {}
}
