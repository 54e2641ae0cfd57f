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
final class RankPair implements AutoCloseable {
    static final String ANSWER = "figures ";

    private static final String OPTIONS = "-np 2 --oversubscribe --bind-to none --mca mpi_yield_when_idle 0"
            + " --mca pml ob1 --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo --mca btl self,";

    /** The first touch of a page would be charged to the megabyte that arrives on it. */
    static final List<String> HEAP = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

    final String name;

    private final Process process;
    private final Writer orders;
    private final BufferedReader answers;

    RankPair(String name, List<String> command) throws IOException {
        this.name = name;
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        orders = process.outputWriter();
        answers = process.inputReader();
    }

    /** @param btl Open MPI's name for the way between the ranks */
    static RankPair ofMpi(String name, String btl, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(("mpirun " + OPTIONS + btl).split(" ")));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--allow-run-as-root");
        }
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(HEAP);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new RankPair(name, command);
    }

    List<Double> take(String order) throws IOException {
        orders.append(order).append('\n').flush();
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
            process.waitFor(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.destroy();
        }
    }
}
