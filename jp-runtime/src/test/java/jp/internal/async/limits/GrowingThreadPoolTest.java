package jp.internal.async.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import jp.internal.async.outcome.AsyncFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A pool on a system that runs out of threads. The first that a pool starts is its watcher. */
@Timeout(30)
class GrowingThreadPoolTest {
    private static final class Task implements Runnable {
        final CompletableFuture<String> end = new CompletableFuture<>();

        @Override
        public void run() {
            end.complete("run by " + Thread.currentThread().getName());
        }

        void refuse(AsyncFailure failure) {
            end.complete(failure.errorOf("app.Worker#solve()V").getMessage());
        }
    }

    private final AtomicInteger threadsLeft = new AtomicInteger();
    private final CompletableFuture<Void> ranOut = new CompletableFuture<>();
    private final Task task = new Task();

    private GrowingThreadPool<Task> pool(int threads, long stallMillis, BiConsumer<Task, AsyncFailure> refusal) {
        threadsLeft.set(threads);
        return new GrowingThreadPool<>(
                0, "crew", true, 2, refusal, 10, new StallDetector(stallMillis, System::nanoTime), thread -> {
                    if (threadsLeft.getAndUpdate(left -> Math.max(0, left - 1)) == 0) {
                        ranOut.complete(null);
                        throw new OutOfMemoryError("no more threads");
                    }
                    thread.start();
                });
    }

    @Test
    void refusesAtOnceWithoutAWatcher() {
        pool(0, 60_000, Task::refuse).submit(task);

        assertThat(task.end.getNow("")).contains("Worker.solve has not run", "no more threads");
    }

    @Test
    void refusesAfterAStallWithoutWorkers() throws Exception {
        pool(1, 40, Task::refuse).submit(task);

        assertThat(task.end.get()).contains("Worker.solve has not run", "no more threads");
    }

    @Test
    void runsTheTaskOnceThereIsAThreadAgain() throws Exception {
        pool(1, 60_000, Task::refuse).submit(task);
        ranOut.get();
        threadsLeft.set(1);

        assertThat(task.end.get()).matches("run by crew-[0-9]+");
    }

    @Test
    void watcherRunsWhatCannotBeRefused() throws Exception {
        pool(1, 60_000, null).submit(task);

        assertThat(task.end.get()).isEqualTo("run by crew-watcher");
    }
}
