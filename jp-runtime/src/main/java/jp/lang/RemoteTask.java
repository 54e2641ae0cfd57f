package jp.lang;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jp.internal.cluster.Job;
import jp.internal.tasks.stealing.ForkedTask;
import jp.internal.tasks.stealing.StealableTask;
import org.jspecify.annotations.Nullable;

/**
 * A {@link java.util.concurrent.RecursiveTask} that any node may steal. A fork runs a copy of the task, and the join gives a copy of
 * the result, wherever the task has run. So {@link #compute} must return all that its parent needs. It needs no pool: start the first
 * task with {@link #invoke}.
 *
 * @param <V> the result's type, or {@link Void} for none
 */
public abstract class RemoteTask<V extends @Nullable Object> extends StealableTask<V> implements Future<V> {
    private static final long serialVersionUID = 1L;

    protected RemoteTask() {}

    /** The task's work. */
    @Override
    protected abstract V compute();

    /** Has a copy of this task computed on some core of the job. If the task cannot be copied, the join throws. */
    public final RemoteTask<V> fork() {
        ForkedTask.forkCopy(Job.current(), this);
        return this;
    }

    /**
     * Waits for the result of the last fork, or throws what that threw.
     *
     * @throws RemoteError if the task or its result could not be copied, or its node died
     * @throws IllegalStateException if this task has not been forked
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // It is what compute gave.
    public final V join() {
        return (V) forked().joinResult();
    }

    /** Computes this very task on the current thread, and gives its result. For a forked task it is {@link #join}. */
    public final V invoke() {
        ForkedTask.invokeHere(this);
        return join();
    }

    /** Forks both tasks, and waits for them. */
    public static void invokeAll(RemoteTask<?> first, RemoteTask<?> second) {
        invokeAll(new RemoteTask<?>[] {first, second});
    }

    /** Forks the tasks, and waits for them. If one throws, those behind it are cancelled. */
    public static void invokeAll(RemoteTask<?>... tasks) {
        // In this order, each join finds its task on top of the thread's queue.
        for (int i = tasks.length - 1; i >= 0; i--) {
            ForkedTask.forkCopy(Job.current(), tasks[i]);
        }
        int joined = 0;
        try {
            for (; joined < tasks.length; joined++) {
                tasks[joined].join();
            }
        } finally {
            for (int i = joined + 1; i < tasks.length; i++) {
                tasks[i].cancel(false);
            }
        }
    }

    /** As {@link #invokeAll(RemoteTask...)}, and returns its argument. */
    public static <T extends RemoteTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        invokeAll(List.copyOf(tasks).toArray(new RemoteTask<?>[0]));
        return tasks;
    }

    /** Makes the join throw {@code CancellationException}. A task that has started, or gone to another node, still runs. */
    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        return ForkedTask.cancel(this);
    }

    @Override
    public final boolean isCancelled() {
        ForkedTask forked = ForkedTask.of(this);
        return forked != null && forked.isCancelled();
    }

    @Override
    public final boolean isDone() {
        ForkedTask forked = ForkedTask.of(this);
        return forked != null && forked.isDone();
    }

    /** What the task threw, or a {@code CancellationException}. Null if it has succeeded or has not ended. */
    public final @Nullable Throwable getException() {
        ForkedTask forked = ForkedTask.of(this);
        return forked == null ? null : forked.failure();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It is what compute gave.
    public final V get() throws InterruptedException, ExecutionException {
        try {
            return (V) forked().getResult(-1);
        } catch (TimeoutException e) {
            throw new AssertionError("A wait without a limit has timed out", e);
        }
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It is what compute gave.
    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return (V) forked().getResult(Math.max(0, unit.toNanos(timeout)));
    }

    private ForkedTask forked() {
        ForkedTask forked = ForkedTask.of(this);
        if (forked == null) {
            throw new IllegalStateException("This " + getClass().getName() + " has not been forked, or is a copy of one"
                    + " that has. Only the object whose fork() was called can be joined.");
        }
        return forked;
    }
}
