package jp.internal.tasks.stealing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import jp.gen.Copies;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tasks.NodeCores;
import jp.internal.tasks.TaskCounts;
import jp.internal.tasks.TaskName;
import jp.internal.tree.Broadcast;
import karmi.Immutable;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * What all ranges of one {@code forEach} or {@code map} share. Its function never runs, since each thread makes a copy. So it is
 * immutable, and travels to a node once if it is large.
 */
public final class ParallelLoop implements Immutable {
    /** However cheap the iterations are so far, each core's share is cut into this many ranges. Later ones may be dear. */
    private static final int RANGES_PER_CORE = 64;

    /** The last loops that have failed. A loop that is forgotten too early only runs to its end. */
    private static final class Failed {
        private static final int MOST = 16;

        static final NodeLocal<Failed> OF_NODE = new NodeLocal<>() {
            @Override
            protected Failed create(Job job) {
                return new Failed();
            }
        };

        static final RuntimeOperation ADD = RuntimeOperation.ofStatic(Failed.class, "add", args -> {
            OF_NODE.get(args.job()).add((Long) args.get(0));
            return null;
        });

        private final AtomicLongArray ids = new AtomicLongArray(MOST);
        private final AtomicInteger count = new AtomicInteger();

        void add(long id) {
            if (!contains(id)) {
                ids.set(Math.floorMod(count.getAndIncrement(), MOST), id);
            }
        }

        boolean contains(long id) {
            for (int i = 0; i < MOST && count.get() != 0; i++) {
                if (ids.get(i) == id) {
                    return true;
                }
            }
            return false;
        }
    }

    final long id = Entropy.nextLong() | 1;
    final Object function;
    final int mostGrain;

    private ParallelLoop(Job job, Object function, long iterations) {
        this.function = Copies.argument(function, TaskName.of(function).label());
        mostGrain = (int) Math.max(1, iterations / RANGES_PER_CORE / NodeCores.HERE / job.nodeCount());
        if (TaskCounts.ON) {
            TaskCounts.of(job).submitted.add(iterations);
        }
    }

    public static void forEach(Job job, int from, int to, IntConsumer body) {
        Objects.requireNonNull(body, "body");
        if (from < to) {
            run(job, new RangeTask(new ParallelLoop(job, body, (long) to - from), from, to, null, 0));
        }
    }

    @SuppressWarnings("unchecked") // The results are the function's.
    public static <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
            Job job, List<? extends T> items, Function<? super T, ? extends R> function) {
        String label = TaskName.of(Objects.requireNonNull(function, "function")).subject() + ":items";
        @Nullable Object[] copies = Copies.argument(items.toArray(), label);
        if (copies.length == 0) {
            return new ArrayList<>();
        }
        ParallelLoop loop = new ParallelLoop(job, function, copies.length);
        Object results = run(job, new RangeTask(loop, 0, copies.length, copies, 0));
        return new ArrayList<>(Arrays.asList((R[]) Objects.requireNonNull(results)));
    }

    /** The first range stays on this node, so that a loop that is repeated finds its data where it left them. */
    private static @Nullable Object run(Job job, RangeTask all) {
        return Thread.currentThread() instanceof StealingPool.Worker
                ? all.compute()
                : StealingPool.of(job).start(all, 0).joinResult();
    }

    TaskName name() {
        return TaskName.of(function);
    }

    boolean hasFailed(Job job) {
        return Failed.OF_NODE.get(job).contains(id);
    }

    /** Has all nodes skip the ranges that they have not begun. */
    void fail(Job job) {
        if (!hasFailed(job)) {
            Failed.OF_NODE.get(job).add(id);
            if (job.nodeCount() > 1) {
                Broadcast.gather(job, Failed.ADD, id);
            }
        }
    }
}
