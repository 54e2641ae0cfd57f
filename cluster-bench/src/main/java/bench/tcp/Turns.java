package bench.tcp;

import bench.Measurement;
import bench.Samples;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/** Times the contenders of one row in short turns. JMH cannot: it would give each a second JVM of its own. */
final class Turns implements AutoCloseable {
    private static final Duration TURN = Duration.ofMillis(200);

    private static final int WARM_UP_TURNS = 8;
    private static final int TURNS_A_ROUND = 3;

    /** One call. */
    interface Trip {
        void make() throws IOException;
    }

    private final Echo server;
    private final int callers;
    private final ExecutorService threads;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final LongAdder neighboursWork = new LongAdder();

    /** How much the neighbours computed during each contender's measured turns, for each nanosecond. */
    final Map<String, Samples> neighbours = new LinkedHashMap<>();

    /** Starts {@code busy} threads that compute all the while. */
    Turns(Echo server, int callers, int busy) {
        this.server = server;
        this.callers = callers;
        this.threads = Executors.newFixedThreadPool(callers + busy);
        for (int i = 0; i < busy; i++) {
            threads.execute(this::compute);
        }
    }

    private void compute() {
        long state = 1;
        while (!closed.get() && state != 0) {
            for (int i = 0; i < 10_000; i++) {
                state ^= state << 13;
                state ^= state >>> 7;
                state ^= state << 17;
            }
            neighboursWork.increment();
        }
    }

    /** The time is the wall-clock time for each call of all callers. The bytes are those of both JVMs. */
    Map<String, Measurement> measure(Map<String, Trip> contenders, int rounds)
            throws IOException, InterruptedException, ExecutionException {
        Map<String, Measurement> results = new LinkedHashMap<>();
        for (int turn = -WARM_UP_TURNS; turn < rounds * TURNS_A_ROUND; turn++) {
            for (Map.Entry<String, Trip> contender : contenders.entrySet()) {
                long bytes = server.allocated();
                long work = neighboursWork.sum();
                long start = System.nanoTime();
                Tally tally = turn(contender.getValue(), start + TURN.toNanos());
                double nanos = (double) (System.nanoTime() - start);
                work = neighboursWork.sum() - work;
                bytes = server.allocated() - bytes + tally.bytes();
                if (turn >= 0) {
                    Measurement result = results.computeIfAbsent(contender.getKey(), unused -> new Measurement());
                    result.nanos().add(nanos / tally.calls());
                    result.bytes().add((double) bytes / tally.calls());
                    neighbours
                            .computeIfAbsent(contender.getKey(), unused -> new Samples())
                            .add(work / nanos);
                }
            }
            System.err.print('.');
        }
        System.err.println();
        return results;
    }

    private record Tally(long calls, long bytes) {}

    private Tally turn(Trip trip, long deadline) throws IOException, InterruptedException, ExecutionException {
        if (callers == 1) {
            return callUntil(trip, deadline);
        }
        List<Callable<Tally>> tasks = new ArrayList<>();
        for (int i = 0; i < callers; i++) {
            tasks.add(() -> callUntil(trip, deadline));
        }
        Tally sum = new Tally(0, 0);
        for (Future<Tally> done : threads.invokeAll(tasks)) {
            sum = new Tally(
                    sum.calls() + done.get().calls(), sum.bytes() + done.get().bytes());
        }
        return sum;
    }

    private static Tally callUntil(Trip trip, long deadline) throws IOException {
        long bytes = EchoServer.THREADS.getCurrentThreadAllocatedBytes();
        long calls = 0;
        do {
            trip.make();
            calls++;
        } while (System.nanoTime() - deadline < 0);
        return new Tally(calls, EchoServer.THREADS.getCurrentThreadAllocatedBytes() - bytes);
    }

    @Override
    public void close() {
        closed.set(true);
        threads.shutdown();
    }
}
