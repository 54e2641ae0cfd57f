package bench.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** The program that {@code Jobs} runs. It takes a mode and a number of rounds, and prints a name and a figure a line. */
public remote class Subject {
    private static final long TURN_NANOS = 400_000_000;
    private static final int WARM_UP_ROUNDS = 3;
    private static final int BURST = 100_000;

    private final byte[] state;
    private long total;
    private boolean open;

    Subject(int bytes) {
        state = new byte[bytes];
    }

    long add(int amount) {
        return total += amount;
    }

    synchronized void awaitOpen() throws InterruptedException {
        while (!open) {
            wait();
        }
    }

    synchronized void open() {
        open = true;
        notifyAll();
    }

    long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) {
        Subject far = /** @at 1 */ new Subject(16);
        if (args[0].equals("flight")) {
            inFlight(far);
            return;
        }
        Subject large = /** @at 1 */ new Subject(1 << 20);
        for (int round = -WARM_UP_ROUNDS; round < Integer.parseInt(args[1]); round++) {
            if (args[0].equals("calls")) {
                turn(round, "synchronous", 1, () -> far.add(1));
                turn(round, "awaited", 1, () -> Async.call(far, s -> s.add(1)).join());
                turn(round, "pipelined", BURST, () -> pipelined(far));
            } else {
                turn(round, "call", 1, () -> far.add(1));
                turn(round, "small", 2, () -> thereAndBack(far));
                turn(round, "large", 2, () -> thereAndBack(large));
            }
        }
    }

    /** Prints the nanoseconds of one operation, of which the action does so many. */
    private static void turn(int round, String name, int operations, Runnable action) {
        long start = System.nanoTime();
        long count = 0;
        do {
            action.run();
            count += operations;
        } while (System.nanoTime() - start < TURN_NANOS);
        if (round >= 0) {
            System.out.println(name + " " + (double) (System.nanoTime() - start) / count);
        }
    }

    private static void pipelined(Subject far) {
        long before = far.add(0);
        CompletableFuture<Long> last = null;
        for (int i = 0; i < BURST; i++) {
            last = Async.call(far, s -> s.add(1));
        }
        require(last.join() == before + BURST);
    }

    private static void thereAndBack(Subject object) {
        require(DistributedRuntime.migrate(object, 0) && DistributedRuntime.migrate(object, 1));
    }

    private static void inFlight(Subject far) {
        Subject near = /** @at 0 */ new Subject(0);
        Async.run(far, Subject::awaitOpen);
        List<CompletableFuture<Long>> futures = new ArrayList<>();
        for (int i = 0; i < BURST; i++) {
            futures.add(Async.call(far, s -> s.add(1)));
        }
        // Requests reach a node in order, so all are there once a later one has run.
        Async.call(/** @at 1 */ new Subject(0), s -> s.add(0)).join();
        System.out.println("calls " + futures.stream().filter(future -> !future.isDone()).count());
        System.out.println("caller " + near.liveBytes());
        System.out.println("owner " + far.liveBytes());
        far.open();
        require(futures.get(BURST - 1).join() == BURST);
    }

    private static void require(boolean right) {
        if (!right) {
            throw new IllegalStateException("A wrong answer");
        }
    }
}
