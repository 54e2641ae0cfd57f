package jp.internal.tasks.executor;

import jp.internal.async.AsyncNode;
import jp.internal.async.AsyncRequest;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskName;
import org.jspecify.annotations.Nullable;

/** A task that another node has sent here. */
final class ReceivedTask extends QueuedTask {
    /** The outcome of a task that goes back to its origin. */
    enum Returned {
        UNSTARTED
    }

    /** Where a task joins the receiver's queue. */
    enum Priority {
        NORMAL,

        /** Another task has submitted it, and may be waiting. */
        NESTED,

        /** It must not go back, since it may kill its origin. */
        RETRIED
    }

    private static final Form[] FORMS = Form.values();
    private static final Priority[] PRIORITIES = Priority.values();

    final AsyncRequest request;

    /** Names it among the tasks of its origin. */
    final long number;

    final Priority priority;

    /** How many tasks were waiting behind it when it started. */
    int following;

    private final AsyncNode async;

    ReceivedTask(AsyncNode async, AsyncRequest request) {
        super(request.primitives[0], FORMS[(int) request.primitives[2] % FORMS.length]);
        this.async = async;
        this.request = request;
        number = request.primitives[1];
        priority = PRIORITIES[(int) request.primitives[2] / FORMS.length];
    }

    /** What a request carries beside the task. */
    @SuppressWarnings("EnumOrdinal") // All nodes run the same build.
    static long[] header(SubmittedTask task, Priority priority) {
        return new long[] {task.executor, task.number, (long) priority.ordinal() * FORMS.length + task.form.ordinal()};
    }

    /** The room is given back first, so that blocked tasks cannot keep out the request that cancels them. */
    @Override
    void run() {
        async.release(request);
        Object task = TaskCopy.taskIn(request);
        run(task, TaskName.of(task));
    }

    @Override
    void end(boolean failed, @Nullable Object value) {
        async.answer(request, TaskCopy.outcomeOf(failed, value), following);
    }

    @Override
    void refuse(AsyncFailure failure) {
        AsyncOutcome outcome = new AsyncOutcome(
                true, failure.errorFor(TaskName.of(TaskCopy.taskIn(request)).subject()));
        outcome.abandoned = true;
        async.release(request);
        async.answer(request, outcome);
    }

    /** Takes it out of its queue, and tells the origin that it will not run here. */
    void giveBack() {
        TaskQueue.remove(this);
        async.release(request);
        async.answer(request, new AsyncOutcome(false, Returned.UNSTARTED));
    }
}
