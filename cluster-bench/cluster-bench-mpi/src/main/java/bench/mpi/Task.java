package bench.mpi;

import bench.Latencies;
import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import mpi.MPIException;

/** What a job can be asked to do in one turn. Rank 0 reads a task's name, and prints its figures. */
enum Task {
    /** Nanoseconds for each round trip, and the bytes that the calling thread allocates for it. */
    PING,
    /** The same, for a megabyte one way. */
    BULK,
    /** The percentiles of single round trips, each with a look at the clock. */
    LATENCY,
    /** Nanoseconds for a round trip after both ranks have been idle. */
    AFTER_PAUSE,
    /** The share of a core that the busier JVM uses while idle. */
    IDLE;

    static final int BULK_BYTES = 1 << 20;

    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(150);
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    interface Turn {
        List<Double> take(Task task) throws IOException, MPIException, InterruptedException;
    }

    interface Trips {
        void make(int count) throws IOException, MPIException;
    }

    /** Takes turns until the standard input ends. */
    static void obey(Turn turn) throws IOException, MPIException, InterruptedException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            System.out.println(turn.take(valueOf(order)).stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" ", RankPair.ANSWER, "")));
        }
    }

    /** Reads the clock once a batch, since that takes a good part of a round trip. */
    List<Double> time(Trips trips) throws IOException, MPIException {
        trips.make(1);
        if (this == LATENCY) {
            return timeEach(trips);
        }
        int batch = this == PING ? 1000 : 1;
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        double count = 0;
        long nanos;
        do {
            trips.make(batch);
            count += batch;
            nanos = System.nanoTime() - start;
        } while (nanos < TURN_NANOS);
        return List.of(nanos / count, (THREADS.getCurrentThreadAllocatedBytes() - bytes) / count);
    }

    private static List<Double> timeEach(Trips trips) throws IOException, MPIException {
        Latencies times = new Latencies();
        for (long now = System.nanoTime(), end = now + TURN_NANOS; now - end < 0; ) {
            long start = now;
            trips.make(1);
            now = System.nanoTime();
            times.add(now - start);
        }
        return times.percentiles();
    }
}
