package jp.internal.tasks.executor;

import java.util.Objects;
import jp.internal.async.PendingCall;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.tasks.TaskCopy;
import jp.lang.RemoteError;

/** One trip of a task to another node. It decides whether the outcome ends the task. */
final class TaskAttempt extends PendingCall<Object> {
    /** For a retrying executor. The manual states this number. */
    static final int MOST_TRIES = 3;

    private final SubmittedTask task;
    private final int node;
    private final int earlierDeaths;
    private final long sentAt = System.nanoTime();

    TaskAttempt(SubmittedTask task) {
        super(task.group.scheduler.async, TaskCopy.OPERATION);
        this.task = task;
        node = Objects.requireNonNull(task.load).node;
        earlierDeaths = task.deaths;
    }

    @Override
    protected void publish(AsyncOutcome outcome) {
        TaskScheduler scheduler = task.group.scheduler;
        AsyncFailure failure = outcome.failure;
        boolean isDead = failure != null && scheduler.job.isDead(node);
        boolean isRetried = isDead && task.group.retries && !task.group.isStopped();
        try {
            if (outcome.value == ReceivedTask.Returned.UNSTARTED
                    || (failure != null
                            && !failure.mayHaveRun()
                            && (isDead || taskCopy().prepareToResend()))) {
                scheduler.cameBack(task, false);
                return;
            }
            if (isRetried && earlierDeaths + 1 < MOST_TRIES) {
                scheduler.cameBack(task, true);
                return;
            }
            scheduler.ranElsewhere(task, System.nanoTime() - sentAt);
        } finally {
            complete(outcome);
        }
        if (failure == null) {
            task.end(outcome.failed, outcome.value);
        } else {
            task.end(true, isRetried ? giveUp() : failure.errorFor(task.name.subject()));
        }
    }

    private TaskCopy taskCopy() {
        return Objects.requireNonNull(task.copy);
    }

    private RemoteError giveUp() {
        return AsyncFailure.error(
                task.name.subject() + describe() + " has failed for good, because its node died in each of "
                        + MOST_TRIES + " tries. In the last: "
                        + task.group.scheduler.job.deadNodes().deathReasonOf(node) + ".",
                null,
                true);
    }

    /** Tells it from the other tasks of its class. */
    private String describe() {
        Object code = taskCopy().task;
        String number = "number " + task.number + " from node " + task.group.scheduler.job.node();
        try {
            boolean hasText = code.getClass().getMethod("toString").getDeclaringClass() != Object.class;
            return " (" + number + (hasText ? ", " + code : "") + ")";
        } catch (NoSuchMethodException | RuntimeException e) {
            return " (" + number + ")";
        }
    }
}
