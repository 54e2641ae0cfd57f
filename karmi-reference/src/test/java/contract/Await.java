package contract;

import static org.assertj.core.api.Assertions.fail;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits for conditions and for other threads, within a limit that only a fault reaches. */
public final class Await {
    private static final long SECONDS = 60;

    private Await() {}

    public static void until(String what, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                fail("Still not so after %d s: %s", SECONDS, what);
            }
            Thread.sleep(2);
        }
    }

    /** A thread and its outcome. */
    public record Task<T>(Thread thread, CompletableFuture<T> outcome) {
        public T join() throws Exception {
            try {
                return outcome.get(SECONDS, TimeUnit.SECONDS);
            } finally {
                if (outcome.isDone()) {
                    thread.join();
                }
            }
        }
    }

    public static <T> Task<T> start(Cluster.Body<T> body) {
        return start(true, body);
    }

    public static <T> Task<T> start(boolean daemon, Cluster.Body<T> body) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        Thread thread = new Thread(() -> {
            try {
                outcome.complete(body.run());
            } catch (Throwable e) {
                outcome.completeExceptionally(e);
            }
        });
        thread.setDaemon(daemon);
        thread.start();
        return new Task<>(thread, outcome);
    }
}
