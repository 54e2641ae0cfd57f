import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import jp.lang.*;

/** Submits far more than the heaps can hold. */
public class Floods {
    record Text(String text) implements karmi.Immutable {}

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Cluster.newExecutor();
        Checks.scene("a million tasks", () -> {
            LongAdder sum = new LongAdder();
            // The cores are taken until the submitter has been held back.
            List<Future<String>> sleepers = new ExecutorContract.Sleeper().fill(pool);
            Thread main = Thread.currentThread();
            new Thread(() -> Checks.scene("back-pressure", () -> {
                Checks.await(() -> main.getState() == Thread.State.TIMED_WAITING);
                sleepers.forEach(future -> future.cancel(true));
            })).start();
            for (long i = 0; i < 1_000_000; i++) {
                long n = i;
                CompletableFuture.supplyAsync(() -> n, pool).thenAccept(sum::add);
            }
            Checks.await(() -> sum.sum() == 499_999_500_000L);
        });
        Checks.scene("large tasks, large results and large inputs that are used once", () -> {
            LongAdder sum = new LongAdder();
            byte[] load = new byte[1 << 20];
            for (int i = 0; i < 200; i++) {
                String text = "x".repeat((1 << 20) - i) + "y".repeat(i);
                CompletableFuture.supplyAsync(() -> { Checks.spin(500); return load.length; }, pool).thenAccept(sum::add);
                CompletableFuture.supplyAsync(() -> new byte[1 << 20], pool).thenAccept(bytes -> sum.add(bytes.length));
                CompletableFuture.supplyAsync(text::length, pool).thenAccept(sum::add);
            }
            Checks.await(() -> sum.sum() == 600L << 20);
        });
        Checks.scene("an input that a node has dropped is sent again", () -> {
            Text text = new Text("z".repeat(100_000));
            for (int round = 0; round < 2; round++) {
                Spreading.onEachCore(pool, () -> text.text().length());
                // Soft references are cleared before this error.
                Spreading.onEachCore(pool, () -> Checks.fails(OutOfMemoryError.class, () -> Arrays.hashCode(new byte[1 << 30])).getClass());
            }
        });
        Checks.scene("tasks that submit tasks", () -> {
            LongAdder sum = new LongAdder();
            byte[] load = new byte[10_000];
            for (int i = 0; i < 3000; i++) {
                CompletableFuture.supplyAsync(() -> {
                    try {
                        Future<Integer> left = pool.submit(() -> load.length), right = pool.submit(() -> 1);
                        return left.get() + right.get();
                    } catch (InterruptedException | ExecutionException e) {
                        throw new IllegalStateException(e);
                    }
                }, pool).thenAccept(sum::add);
            }
            Checks.await(() -> sum.sum() == 3000 * 10_001);
        });
    }
}
