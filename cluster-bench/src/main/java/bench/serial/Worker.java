package bench.serial;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The JVM of one contender on one graph. It answers each line of a {@link WorkerJvm} with one of its own. */
final class Worker {
    static final String OVERFLOWS = "overflows";

    private static final long MILLISECOND = 1_000_000;
    private static final long TURN = 20 * MILLISECOND;
    private static final long WARM_UP_STEP = 240 * MILLISECOND;
    private static final int MAX_WARM_UP_STEPS = 50;
    private static final long QUIET_COMPILER_MILLIS = 10;

    /** Keeps the JIT from dropping the work. */
    private static final AtomicReference<@Nullable Object> RESULT = new AtomicReference<>();

    private final Contender contender;
    private final Object graph;
    private final boolean copying;

    /** Operations between two looks at the clock. */
    private int batch = 1;

    private Worker(Contender contender, Object graph, boolean copying) {
        this.contender = contender;
        this.graph = graph;
        this.copying = copying;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        ClassLoader loader = Worker.class.getClassLoader();
        List<Class<?>> classes = new ArrayList<>();
        Object graph = Shape.valueOf(args[0]).build(loader, classes);
        Worker worker = new Worker(Contender.named(args[1], loader, classes), graph, Boolean.parseBoolean(args[2]));
        // Kryo needs this class to report an overflow, and could not initialize it on a full stack.
        Class.forName("java.lang.StringBuffer");
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            System.out.println(worker.check());
            for (String order = orders.readLine(); order != null; order = orders.readLine()) {
                System.out.println(order.equals(WorkerJvm.WARM_UP) ? worker.warmUp() : worker.run(TURN));
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (!isOverflow(e)) {
                throw e;
            }
            System.out.println(OVERFLOWS);
        }
    }

    /** Some peers wrap the overflow in an exception of their own. */
    private static boolean isOverflow(@Nullable Throwable thrown) {
        return thrown != null && (thrown instanceof StackOverflowError || isOverflow(thrown.getCause()));
    }

    private @Nullable Object operate() throws IOException, ClassNotFoundException {
        if (copying) {
            return contender.copy(graph);
        }
        contender.write(graph);
        return contender.read();
    }

    /** Shows that the graph arrives, and gives the size of a message once the connection knows its classes. */
    private long check() throws IOException, ClassNotFoundException {
        Object arrived = operate();
        if (arrived == graph || Shape.digest(arrived) != Shape.digest(graph)) {
            throw new IllegalStateException(contender.getClass().getSimpleName() + " did not give a copy of the graph");
        }
        return copying ? 0 : contender.write(graph);
    }

    /** Runs until the JIT has all but finished, and checks the code that it made. */
    private String warmUp() throws IOException, ClassNotFoundException {
        long compiling = Long.MAX_VALUE;
        for (int step = 0; step < MAX_WARM_UP_STEPS && compiling > QUIET_COMPILER_MILLIS; step++) {
            long before = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
            for (long spent = 0; spent < WARM_UP_STEP; spent += TURN) {
                run(TURN);
            }
            compiling = ManagementFactory.getCompilationMXBean().getTotalCompilationTime() - before;
        }
        return Long.toString(check());
    }

    /** Gives the nanoseconds and the bytes allocated for one operation. */
    private String run(long nanos) throws IOException, ClassNotFoundException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        long count = 0;
        long elapsed;
        do {
            repeat(batch);
            count += batch;
            elapsed = System.nanoTime() - start;
        } while (elapsed < nanos);
        allocated = threads.getCurrentThreadAllocatedBytes() - allocated;
        batch = (int) Math.max(1, count / 100);
        return (double) elapsed / (double) count + " " + (double) allocated / (double) count;
    }

    private void repeat(int times) throws IOException, ClassNotFoundException {
        for (int i = 0; i < times; i++) {
            RESULT.setOpaque(operate());
        }
    }
}
