package bench.serial;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A running {@link Worker}, which is idle between orders. */
final class WorkerJvm implements AutoCloseable {
    static final String WARM_UP = "warm up";
    static final String TURN = "turn";

    final String name;
    private final Process process;
    private final BufferedReader answers;
    private final Writer orders;
    private boolean overflowed;

    WorkerJvm(NodeClasses classes, Shape shape, String name, boolean copying) throws IOException {
        this.name = name;
        // A growing heap would charge the contender that allocates fastest for the kernel's page faults.
        process = ChildJvm.start(
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-cp",
                classes.classPath(),
                Worker.class.getName(),
                shape.name(),
                name,
                Boolean.toString(copying));
        answers = process.inputReader(StandardCharsets.UTF_8);
        orders = process.outputWriter(StandardCharsets.UTF_8);
    }

    /** Whether a recursive contender overflows depends on what the JIT has compiled, so it can happen late. */
    boolean hasOverflowed() {
        return overflowed;
    }

    /** Waits for the next line. Gives null once the stack has overflowed. */
    @Nullable
    String await() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new IOException("The JVM of " + name + " failed");
        }
        overflowed = line.equals(Worker.OVERFLOWS);
        return overflowed ? null : line;
    }

    @Nullable
    String ask(String order) throws IOException {
        if (overflowed) {
            return null;
        }
        orders.write(order + "\n");
        orders.flush();
        return await();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
