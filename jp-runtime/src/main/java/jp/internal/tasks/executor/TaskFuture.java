package jp.internal.tasks.executor;

import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jp.internal.tasks.executor.QueuedTask.Form;
import org.jspecify.annotations.Nullable;

/** The future of a submitted task. It behaves as a {@code FutureTask}, and is a {@link CompletableFuture} so that it can be passed. */
final class TaskFuture<V extends @Nullable Object> extends CompletableFuture<V> implements RunnableFuture<V> {
    final Form form;

    /** What a {@link Runnable} yields. */
    private final V result;

    /** The program's task until an executor has copied it, and again if it is given back unstarted. Guarded by this. */
    private transient @Nullable Object task;

    /** Whether an executor or {@link #run} has taken the task. Guarded by this. */
    private boolean claimed;

    private transient volatile @Nullable SubmittedTask submitted;

    TaskFuture(Object task, Form form, V result) {
        this.task = Objects.requireNonNull(task, "task");
        this.form = form;
        this.result = result;
    }

    /** Gives true to one caller, who must then take the {@link #task}. */
    synchronized boolean claim() {
        boolean isFirst = !claimed && !isDone();
        claimed = true;
        return isFirst;
    }

    synchronized Object task() {
        Object taken = Objects.requireNonNull(task);
        task = null;
        return taken;
    }

    /** Lets {@link #run} or another executor have a task that has not started. */
    synchronized void giveBack(Object unstarted) {
        task = unstarted;
        claimed = false;
    }

    void attach(SubmittedTask record) {
        submitted = record;
    }

    /** Lets go of the task's memory. */
    void detach() {
        submitted = null;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The value is the result of a Callable<V>.
    void succeed(@Nullable Object value) {
        complete(form == Form.RUNNABLE ? result : (V) value);
    }

    /** Runs a task that no executor has, on this thread. */
    @Override
    public void run() {
        if (claim()) {
            Object value;
            try {
                value = form.run(task());
            } catch (Throwable thrown) {
                SubmittedTask.fail(this, thrown);
                return;
            }
            succeed(value);
        }
    }

    /** When this returns true, the task will not start, or else its thread has got the interrupt. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        if (isDone() || !completeExceptionally(new CancellationException())) {
            return false;
        }
        SubmittedTask record = submitted;
        if (record != null) {
            record.group.scheduler.cancel(record, mayInterruptIfRunning);
        }
        return true;
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        TaskScheduler waiting = beginWait();
        try {
            return super.get();
        } finally {
            endWait(waiting);
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        TaskScheduler waiting = timeout > 0 ? beginWait() : null;
        try {
            return super.get(timeout, unit);
        } finally {
            endWait(waiting);
        }
    }

    private @Nullable TaskScheduler beginWait() {
        SubmittedTask record = submitted;
        return record != null && !isDone() && record.group.scheduler.beginWait(record) ? record.group.scheduler : null;
    }

    private static void endWait(@Nullable TaskScheduler waiting) {
        if (waiting != null) {
            waiting.endWait();
        }
    }
}
