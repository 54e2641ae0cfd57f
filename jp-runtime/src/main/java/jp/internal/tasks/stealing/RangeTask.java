package jp.internal.tasks.stealing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntConsumer;
import jp.gen.Copies;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import jp.internal.tasks.TaskName;
import org.jspecify.annotations.Nullable;

/**
 * Some consecutive iterations of a loop. It forks its upper half until the rest is short, so a thread goes up through the indices,
 * and a thief takes one large range from the far end. The result is that of each item, or null for a loop without items.
 */
@SuppressWarnings("serial") // Only KaRMI writes it.
final class RangeTask extends StealableTask<@Nullable Object @Nullable []> {
    /** A range takes about this long, so that forking it costs under a hundredth. */
    private static final long GRAIN_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final ParallelLoop loop;
    private final int from;
    private final int to;
    private final @Nullable Object @Nullable [] items;

    /** The iteration that has the first of the items. */
    private final int offset;

    RangeTask(ParallelLoop loop, int from, int to, @Nullable Object @Nullable [] items, int offset) {
        this.loop = loop;
        this.from = from;
        this.to = to;
        this.items = items;
        this.offset = offset;
    }

    @Override
    TaskName name() {
        return loop.name();
    }

    /** Each item's result has been copied. */
    @Override
    @Nullable
    Object computeCopy() {
        return compute();
    }

    @Override
    StealableTask<?> forThief() {
        return items == null
                ? this
                : new RangeTask(loop, from, to, Arrays.copyOfRange(items, from - offset, to - offset), from);
    }

    /** It waits for all its parts even after a failure, so that nothing of a loop runs once it has thrown. */
    @Override
    @SuppressWarnings("NullAway") // It misses that the type argument is nullable.
    protected @Nullable Object @Nullable [] compute() {
        StealingPool.Worker worker = (StealingPool.Worker) Thread.currentThread();
        Job job = ((StealingPool) worker.getPool()).job;
        if (loop.hasFailed(job)) {
            countAsDone(job, to);
            return null;
        }
        @Nullable Object[] results = items == null ? null : new Object[to - from];
        ArrayDeque<ForkedTask> parts = new ArrayDeque<>();
        Throwable failure = null;
        int end = to;
        try {
            LoopBodies.Body body = worker.bodies.of(loop);
            while ((long) end - from > body.grain) {
                int middle = (int) (((long) from + end) >> 1);
                parts.push(ForkedTask.fork(job, new RangeTask(loop, middle, end, items, offset)));
                end = middle;
            }
            run(body, end, results);
        } catch (Throwable thrown) {
            failure = TaskCopy.thrown(thrown);
            loop.fail(job);
        }
        countAsDone(job, end);
        for (int at = end - from; !parts.isEmpty(); ) {
            try {
                if (parts.pop().joinResult() instanceof Object[] part && results != null) {
                    System.arraycopy(part, 0, results, at, part.length);
                    at += part.length;
                }
            } catch (Throwable thrown) {
                failure = failure == null ? thrown : failure;
                loop.fail(job);
            }
        }
        if (failure != null) {
            throw RuntimeOperation.unchecked(failure);
        }
        return results;
    }

    @SuppressWarnings("unchecked") // The items are the function's.
    private void run(LoopBodies.Body body, int end, @Nullable Object @Nullable [] results) {
        long start = System.nanoTime();
        if (items == null || results == null) {
            IntConsumer action = (IntConsumer) body.function;
            for (int i = from; i < end; i++) {
                action.accept(i);
            }
        } else {
            Function<@Nullable Object, ?> function = (Function<@Nullable Object, ?>) body.function;
            String label = name().label();
            for (int i = from; i < end; i++) {
                results[i - from] = Copies.result(function.apply(items[i - offset]), label);
            }
        }
        long count = (long) end - from;
        long fitting = count * GRAIN_NANOS / Math.max(1, System.nanoTime() - start);
        body.grain = (int) Math.max(1, Math.min(Math.min(fitting, 4L * body.grain), loop.mostGrain));
    }

    private void countAsDone(Job job, int end) {
        if (TaskCounts.ON) {
            TaskCounts.of(job).done.add((long) end - from);
        }
    }
}
