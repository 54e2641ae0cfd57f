package jp.internal.tasks.executor;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import jp.gen.Copies;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskName;
import org.jspecify.annotations.Nullable;

/** A task that this node may run, whichever node submitted it. */
abstract class QueuedTask {
    /** Which method runs a task. A class may have several of them. */
    enum Form {
        CALLABLE,
        RUNNABLE,
        SUPPLIER;

        @Nullable
        Object run(Object task) throws Exception {
            if (this == RUNNABLE) {
                ((Runnable) task).run();
                return null;
            }
            return this == CALLABLE ? ((Callable<?>) task).call() : ((Supplier<?>) task).get();
        }
    }

    /** Names its executor in the whole job. */
    final long executor;

    final Form form;

    // Guarded by the scheduler.
    @Nullable
    TaskQueue<?> queue;

    @Nullable
    QueuedTask previous;

    @Nullable
    QueuedTask next;

    /** The thread that runs its code just now. */
    @Nullable
    Thread runner;

    QueuedTask(long executor, Form form) {
        this.executor = executor;
        this.form = form;
    }

    /** Runs the task, and then {@link #end}s it. */
    abstract void run();

    /** Takes a copy of the result or exception. It may run the program's callbacks. */
    abstract void end(boolean failed, @Nullable Object value);

    /** Ends a task that can get no thread. */
    abstract void refuse(AsyncFailure failure);

    final void run(Object task, TaskName name) {
        Object value;
        boolean failed = false;
        try {
            value = Copies.result(form.run(task), name.label());
        } catch (Throwable thrown) {
            value = TaskCopy.thrown(thrown);
            failed = true;
        }
        end(failed, value);
    }
}
