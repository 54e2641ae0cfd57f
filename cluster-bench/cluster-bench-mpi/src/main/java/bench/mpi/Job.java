package bench.mpi;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Two ranks on this host, which are idle between their turns. */
final class Job implements AutoCloseable {
    static final String ANSWER = "figures ";

    private static final String OPTIONS = "-np 2 --oversubscribe --bind-to none --mca mpi_yield_when_idle 0"
            + " --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo";

    final String name;

    private final Process mpirun;
    private final Writer orders;
    private final BufferedReader answers;

    Job(String name, Class<?> main, String... arguments) throws IOException {
        this.name = name;
        List<String> command = new ArrayList<>(List.of(("mpirun " + OPTIONS).split(" ")));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--allow-run-as-root");
        }
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                // The first touch of a page would be charged to the megabyte that arrives on it.
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        mpirun = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        orders = mpirun.outputWriter();
        answers = mpirun.inputReader();
    }

    List<Double> take(Task task) throws IOException {
        orders.append(task.name()).append('\n').flush();
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.startsWith(ANSWER)) {
                return Stream.of(line.split(" ", -1))
                        .skip(1)
                        .map(Double::valueOf)
                        .toList();
            }
            System.err.println(line);
        }
        throw new IOException("the job of " + name + " has ended");
    }

    @Override
    public void close() throws IOException {
        try {
            orders.close();
            mpirun.waitFor(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            mpirun.destroy();
        }
    }
}
