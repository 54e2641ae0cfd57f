// options: -J-Xmx64m
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Streams of calls stay in order, in a small heap and with few threads, also while their target moves. */
public class Streams {
    public static void main(String[] args) throws InterruptedException {
        Sink sink = /** @at 1 */ new Sink();
        Async.run(sink, Sink::awaitOpen);
        List<CompletableFuture<Integer>> futures = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            int number = i;
            futures.add(Async.call(sink, s -> s.take(number, null)));
        }
        System.out.println("done early: " + futures.get(0).isDone() + ", few threads: " + (sink.threads() < 50));
        sink.open();
        System.out.println(futures.stream().mapToLong(CompletableFuture::join).sum() + " " + sink.disorders);
        futures.clear();

        // Without back-pressure these would take 300 MB.
        sink.next = 0;
        List<byte[]> load = List.of(new byte[1 << 19], new byte[1 << 19]);
        CompletableFuture<?> last = null;
        for (int i = 0; i < 300; i++) {
            int number = i;
            last = Async.run(sink, s -> s.take(number, load));
        }
        last.join();
        System.out.println(sink.next + " " + sink.disorders);

        // Nor would these results fit, which are made faster than their callbacks take them.
        AtomicLong bytes = new AtomicLong();
        List<CompletableFuture<?>> taken = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            taken.add(Async.call(sink, Sink::megabyte).thenAccept(block -> bytes.addAndGet(zerosIn(block))));
        }
        taken.forEach(CompletableFuture::join);
        System.out.println(bytes);

        // Futures complete in order, although a callback that blocks brings in more threads.
        sink.next = 0;
        AtomicLong overtakers = new AtomicLong();
        CompletableFuture<?> previous = last;
        for (int i = 0; i < 20_000; i++) {
            int number = i;
            CompletableFuture<?> before = previous;
            previous = Async.run(sink, s -> s.take(number, null));
            taken.add(previous.thenRun(() -> {
                overtakers.addAndGet(before.isDone() ? 0 : 1);
                LockSupport.parkNanos(number % 5000 == 0 ? 10_000_000 : 0);
            }));
        }
        taken.forEach(CompletableFuture::join);
        System.out.println("overtaken: " + overtakers);

        // The calls that a stream's calls start are in order too.
        sink.next = 0;
        Sink relay = /** @at 2 */ new Sink();
        for (int i = 0; i < 5000; i++) {
            int number = i;
            last = Async.run(relay, r -> r.passOn(sink, number));
            if (i % 50 == 0) {
                DistributedRuntime.migrate(sink, i / 50);
            }
        }
        while (sink.next < 5000 && sink.disorders == 0) {
            Thread.sleep(5);
        }
        System.out.println(sink.next + " " + sink.disorders);
    }

    static long zerosIn(byte[] block) {
        return IntStream.range(0, block.length).filter(i -> block[i] == 0).count();
    }
}

remote class Sink {
    volatile int next;
    volatile int disorders;
    private boolean open;

    synchronized void awaitOpen() throws InterruptedException {
        while (!open) {
            wait();
        }
    }

    synchronized void open() {
        open = true;
        notifyAll();
    }

    int take(int number, Object load) throws InterruptedException {
        if (load != null) {
            Thread.sleep(2);
        }
        disorders += number == next ? 0 : 1;
        return next++;
    }

    void passOn(Sink other, int number) {
        Async.run(other, s -> s.take(number, null));
    }

    byte[] megabyte() {
        return new byte[1_000_000];
    }

    int threads() {
        return ManagementFactory.getThreadMXBean().getPeakThreadCount();
    }
}
