import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import jp.lang.Async;
import jp.lang.RemoteError;

/** A target for calls. All desks of a node share its {@link Office}. */
remote class Desk {
    void awaitOpening() throws InterruptedException {
        Office.WAITING.incrementAndGet();
        Office.OPEN.await();
        Office.RUNS.incrementAndGet();
    }

    void hold(Object load) throws InterruptedException {
        awaitOpening();
    }

    void pollForOpening() throws InterruptedException {
        while (Office.OPEN.getCount() > 0) {
            Thread.sleep(1);
        }
    }

    void open() {
        Office.OPEN.countDown();
    }

    void sleep(int millis, Object load) throws InterruptedException {
        Office.MOST_INSIDE.accumulateAndGet(Office.INSIDE.incrementAndGet(), Math::max);
        Thread.sleep(millis);
        Office.INSIDE.decrementAndGet();
        Office.RUNS.incrementAndGet();
    }

    void compute(int millis) {
        long end = System.nanoTime() + millis * 1_000_000L;
        while (System.nanoTime() - end < 0) {
            Thread.onSpinWait();
        }
    }

    synchronized void take(Object load) {
        Office.RUNS.incrementAndGet();
    }

    byte[] fetch(int bytes) throws InterruptedException {
        awaitOpening();
        return new byte[bytes];
    }

    /** Starts a slow call and many behind it, and waits for the last. */
    void flood(Desk victim, int calls, int bytes) {
        byte[] load = new byte[bytes];
        CompletableFuture<?> last = Async.run(victim, it -> it.sleep(1000, null));
        for (int i = 0; i < calls; i++) {
            last = Async.run(victim, it -> it.take(load));
        }
        last.join();
    }

    int runs() {
        return Office.RUNS.get();
    }

    int waiting() {
        return Office.WAITING.get();
    }

    int mostInside() {
        return Office.MOST_INSIDE.get();
    }

    long pid() {
        return ProcessHandle.current().pid();
    }
}

/** What one node's calls have in common. */
@SuppressWarnings("remote")
final class Office {
    static final CountDownLatch OPEN = new CountDownLatch(1);
    static final AtomicInteger WAITING = new AtomicInteger();
    static final AtomicInteger RUNS = new AtomicInteger();
    static final AtomicInteger INSIDE = new AtomicInteger();
    static final AtomicInteger MOST_INSIDE = new AtomicInteger();

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(2);
        }
    }

    /** For a call that outlives the node that sent it, whose death interrupts it. */
    static void awaitOpeningUninterruptibly() {
        while (OPEN.getCount() > 0) {
            try {
                OPEN.await();
            } catch (InterruptedException e) {
                // It goes on waiting.
            }
        }
    }

    private static String describe(Throwable error) {
        boolean agrees = !(error instanceof RemoteError remote) || remote.mayHaveRun() != error.getMessage().contains("has not run");
        return agrees ? error.toString() : "mayHaveRun() contradicts the message";
    }

    static String endOf(CompletableFuture<?> future) {
        try {
            future.join();
            return "done";
        } catch (CompletionException e) {
            return describe(e.getCause());
        }
    }

    /** How many of the futures end in each way. */
    static Map<String, Integer> tally(List<? extends CompletableFuture<?>> futures) {
        Map<String, Integer> ends = new TreeMap<>();
        for (CompletableFuture<?> future : futures) {
            ends.merge(future.handle((result, error) -> error == null ? "done" : describe(error)).join(), 1, Integer::sum);
        }
        return ends;
    }

    static void printTally(List<? extends CompletableFuture<?>> futures) {
        tally(futures).forEach((end, count) -> System.out.println(count + " " + end));
    }
}
