package jp.internal.tasks.stealing;

import java.util.concurrent.TimeUnit;
import jp.internal.async.AsyncRequest;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.tasks.TaskCopy;
import org.jspecify.annotations.Nullable;

/** A task that came into a node's pool from outside: from a thread of the program, or from another node. */
@SuppressWarnings("serial") // It is never serialized.
final class RootTask extends ForkedTask {
    /** A task that goes on unstarted takes its result back the same way, so the way must be short. */
    static final int MOST_HOPS = 3;

    /** A thread that is just waking up for a stolen task gets this long to take it. */
    private static final long RESERVED_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** What a thief answers: the result or exception, and how long it took. */
    record Answer(@Nullable Object value, long nanos) {}

    private final StealingPool pool;
    private final int hopsLeft;
    private final @Nullable AsyncRequest request;
    private long since = System.nanoTime();

    RootTask(StealingPool pool, StealableTask<?> task, int hopsLeft, @Nullable AsyncRequest request) {
        super(task);
        this.pool = pool;
        this.hopsLeft = hopsLeft;
        this.request = request;
    }

    @Override
    boolean mayLeave() {
        return hopsLeft > 0 && (request == null || System.nanoTime() - since > RESERVED_NANOS);
    }

    @Override
    int hopsLeft() {
        return hopsLeft;
    }

    @Override
    void starting() {
        since = System.nanoTime();
    }

    @Override
    void ended(@Nullable Object value, @Nullable Throwable thrown) {
        if (request != null) {
            AsyncOutcome outcome = TaskCopy.outcomeOf(
                    thrown != null, new Answer(thrown != null ? thrown : value, System.nanoTime() - since));
            pool.async.answer(request, outcome, pool.getQueuedSubmissionCount());
        }
        leavePool();
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (cancelled) {
            leavePool();
        }
        return cancelled;
    }

    /** A cancelled task may end too. */
    private void leavePool() {
        if (compareAndSetForkJoinTaskTag((short) 0, (short) 1)) {
            pool.rootEnded();
        }
    }
}
