package bench.mpi;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import mpi.MPIException;

/** What a job can be asked to do in one turn. Rank 0 reads a task's name, and prints its figure and its bytes. */
enum Task {
    /** Nanoseconds for each round trip. */
    PING,
    /** The same, for a megabyte one way. */
    BULK,
    /** Nanoseconds for a round trip after both ranks have been idle. */
    AFTER_PAUSE,
    /** The share of a core that the two JVMs use while idle, on average. */
    IDLE;

    static final int BULK_BYTES = 1 << 20;

    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(150);
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    interface Turn {
        Figures take(Task task) throws IOException, MPIException, InterruptedException;
    }

    interface Trips {
        void make(int count) throws IOException, MPIException;
    }

    /** The bytes are those that the calling thread allocates for each trip. */
    record Figures(double value, double bytes) {}

    /** Takes turns until the standard input ends. */
    static void obey(Turn turn) throws IOException, MPIException, InterruptedException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            Figures figures = turn.take(valueOf(order));
            System.out.println(Job.ANSWER + figures.value() + " " + figures.bytes());
        }
    }

    /** Reads the clock once a batch, since that takes a good part of a round trip. */
    Figures time(Trips trips) throws IOException, MPIException {
        int batch = this == PING ? 1000 : 1;
        trips.make(1);
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        double count = 0;
        long nanos;
        do {
            trips.make(batch);
            count += batch;
            nanos = System.nanoTime() - start;
        } while (nanos < TURN_NANOS);
        return new Figures(nanos / count, (THREADS.getCurrentThreadAllocatedBytes() - bytes) / count);
    }
}
