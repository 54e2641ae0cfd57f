package jp.internal.tasks.executor;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jp.internal.async.AsyncCaller;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.cluster.Job;
import jp.internal.profile.ProfileHooks;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import jp.internal.tasks.TaskName;
import jp.spi.profile.SourceLocation;
import org.jspecify.annotations.Nullable;

/** The origin's record of a task. It holds room in the node's budget, and keeps its executor from terminating, until it ends. */
final class SubmittedTask extends QueuedTask {
    /** What this record and a future take. */
    static final int BYTES = 192;

    final TaskGroup group;
    final TaskName name;

    /** What the executor was given. {@code shutdownNow} returns it. */
    final Runnable command;

    /** Null if the task must run on this node as it is. */
    final @Nullable TaskCopy copy;

    /** That task. */
    private final @Nullable Object pinned;

    /** Null if nobody wants the outcome. */
    final @Nullable CompletableFuture<@Nullable Object> future;

    final SourceLocation place = Job.PROFILED ? ProfileHooks.placeOfCaller() : SourceLocation.UNKNOWN;

    // Guarded by the scheduler.
    long number;
    boolean isNested;

    /** How many nodes have died while they had it. */
    int deaths;

    /** The other node that has it. */
    NodeLoads.@Nullable Load load;

    private final AsyncCaller caller;
    private final long weight;

    SubmittedTask(TaskGroup group, Submission submission, @Nullable TaskCopy copy, AsyncCaller caller, long weight) {
        super(group.executor, submission.form());
        this.group = group;
        this.name = TaskName.of(submission.task());
        this.command = submission.command();
        this.future = submission.future();
        this.copy = copy;
        this.pinned = copy == null ? submission.task() : null;
        this.caller = caller;
        this.weight = weight;
    }

    /** Whether its future has ended without it. */
    boolean isUnwanted() {
        return future != null && future.isDone();
    }

    @Override
    void run() {
        if (Job.PROFILED) {
            ProfileHooks.localCall();
        }
        if (isUnwanted()) {
            leave();
        } else if (copy != null) {
            run(copy.task, name);
        } else {
            try {
                form.run(Objects.requireNonNull(pinned));
            } catch (Throwable thrown) {
                end(true, thrown);
                return;
            }
            end(false, null);
        }
    }

    /** As in the JDK's pools, the executor terminates only after the future's callbacks. */
    @Override
    void end(boolean failed, @Nullable Object value) {
        giveBackRoom();
        try {
            if (failed && value instanceof Throwable thrown) {
                fail(future, thrown);
            } else if (future instanceof TaskFuture<?> own) {
                own.succeed(value);
            } else if (future != null) {
                future.complete(value);
            }
        } finally {
            group.ended();
        }
    }

    /** Ends a future as the JDK would. Without one, the thread's handler gets the exception. */
    static void fail(@Nullable CompletableFuture<?> future, Throwable thrown) {
        if (future == null) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), thrown);
        } else {
            // Unwrapped, a CancellationException that the task threw would make the future look cancelled.
            boolean isWrapped = thrown instanceof CompletionException && !(future instanceof TaskFuture);
            future.completeExceptionally(isWrapped ? thrown : new CompletionException(thrown));
        }
    }

    @Override
    void refuse(AsyncFailure failure) {
        end(true, failure.errorFor(name.subject()));
    }

    /** Makes the command of a task that has left unstarted fit to be run by the program. */
    Runnable handBack() {
        if (future instanceof TaskFuture<?> own) {
            own.giveBack(copy != null ? copy.task : Objects.requireNonNull(pinned));
        }
        return command;
    }

    /** Ends it and leaves its future alone. This neither waits nor runs the program's code. */
    void leave() {
        giveBackRoom();
        group.ended();
    }

    private void giveBackRoom() {
        if (future instanceof TaskFuture<?> own) {
            own.detach();
        }
        caller.giveBack(weight);
        if (TaskCounts.ON) {
            group.scheduler.counts.done.increment();
        }
    }
}
