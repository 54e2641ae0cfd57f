package jp.internal.tasks.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import jp.internal.async.AsyncCaller;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.outcome.StartRefusedException;
import jp.internal.cluster.Job;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import jp.internal.tasks.TaskName;
import jp.internal.tasks.executor.QueuedTask.Form;
import jp.lang.RemoteError;
import karmi.Immutable;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/** An executor over all nodes. Its state is in remote objects, so a copy of it on another node is the same executor. */
public final class ClusterExecutor extends AbstractExecutorService implements Immutable {
    private final TaskGroup root;
    private final long id;
    private final boolean retries;

    /** This node's group, once it is known. */
    private transient volatile @Nullable TaskGroup group;

    ClusterExecutor(Job job, boolean retries) {
        this.id = Entropy.nextLong();
        this.retries = retries;
        this.root = new TaskGroup(job, id, retries);
        this.group = root;
    }

    public static ExecutorService create(Job job, boolean retries) {
        AsyncLimits.check();
        ExecutorService known = job.nodeCount() > 1 ? StaticExecutors.ofInitializer(job, retries) : null;
        return known != null ? known : new ClusterExecutor(job, retries);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return Submission.futureOf(callable);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return new TaskFuture<>(runnable, Form.RUNNABLE, value);
    }

    @Override
    public void execute(Runnable command) {
        Objects.requireNonNull(command, "command");
        TaskGroup here = group();
        if (here == null || here.isShutDown()) {
            throw rejection();
        }
        AsyncCaller caller = here.scheduler.caller();
        long taken;
        try {
            // The room comes before the copy, or each thread that waits for room would hold one.
            taken = caller.takeRoom();
        } catch (StartRefusedException e) {
            throw new RejectedExecutionException(e.failure.errorFor("The task").getMessage());
        }
        Submission submission = null;
        boolean isQueued = false;
        try {
            submission = Submission.of(command);
            TaskCopy copy = submission.isPinned()
                    ? null
                    : TaskCopy.of(here.scheduler.job, submission.task(), TaskName.of(submission.task()));
            // Any other command keeps the original task alive.
            int versions = submission.future() instanceof TaskFuture ? 1 : 2;
            long weight = SubmittedTask.BYTES + (copy == null ? 0 : versions * copy.weight);
            caller.adjustRoom(weight - taken);
            taken = weight;
            SubmittedTask task = new SubmittedTask(here, submission, copy, caller, weight);
            if (submission.future() instanceof TaskFuture<?> future) {
                future.attach(task);
            }
            isQueued = here.scheduler.submit(task);
            if (!isQueued) {
                throw rejection();
            }
            if (TaskCounts.ON) {
                here.scheduler.counts.submitted.increment();
            }
        } catch (RemoteError notCopied) {
            if (submission == null || submission.future() == null) {
                throw notCopied;
            }
            SubmittedTask.fail(submission.future(), notCopied);
        } finally {
            if (!isQueued) {
                caller.giveBack(taken);
            }
        }
    }

    /** Null if this node had no group when the executor was shut down. */
    private @Nullable TaskGroup group() {
        TaskGroup known = group;
        if (known == null) {
            Job job = Job.current();
            known = TaskGroup.isHere(root, job)
                    ? root
                    : (TaskGroup) TaskGroup.JOIN.call(root, job.node(), new TaskGroup(job, id, retries));
            group = known;
        }
        return known;
    }

    private static RejectedExecutionException rejection() {
        return new RejectedExecutionException("The executor has been shut down");
    }

    @Override
    public void shutdown() {
        TaskGroup.SHUT_DOWN.tell(root, false);
    }

    /** Tasks that other nodes have submitted cannot be listed, since their futures are there. Those futures are cancelled. */
    @Override
    public List<Runnable> shutdownNow() {
        TaskGroup here = group();
        List<Runnable> unstarted = new ArrayList<>();
        if (here != null) {
            here.shutDown(true).forEach(task -> unstarted.add(task.handBack()));
        }
        if (here != root) {
            TaskGroup.SHUT_DOWN.tell(root, true);
        }
        return unstarted;
    }

    @Override
    public boolean isShutdown() {
        return TaskGroup.IS_SHUT_DOWN.ask(root, Boolean.class);
    }

    @Override
    public boolean isTerminated() {
        return TaskGroup.AWAIT.ask(root, Boolean.class, 0L);
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return TaskGroup.AWAIT.ask(root, Boolean.class, Math.max(0, unit.toNanos(timeout)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClusterExecutor executor && executor.id == id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return retries ? "Cluster.newRetryingExecutor()" : "Cluster.newExecutor()";
    }
}
