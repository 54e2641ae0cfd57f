package bench.growth;

import bench.Commands;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** A job of {@code Patterns}, which is led from stage to stage and looked at from outside. */
final class WatchedJob implements AutoCloseable {
    private static final String NODE_CLASS = "jp.internal.node.NodeMain";
    private static final int SECONDS_TO_END = 120;

    /** The usage of the nodes, in their order, and then the launcher's. */
    record Look(long nanos, List<Usage> processes) {}

    final String transport;
    final int nodes;

    private final Process launcher;
    private final BufferedReader output;

    /** The words are more options for the launcher, the main class and its argument. */
    WatchedJob(String transport, int nodes, Path classes, String... words) throws IOException {
        this.transport = transport;
        this.nodes = nodes;
        // A node's heap would otherwise shrink as the job grows, and its resident memory with it.
        ProcessBuilder command = Commands.javaparty(
                "-np", nodes, "--transport", transport, "-J-Xmx64m", "--start-timeout", "5m", "-cp", classes);
        command.command(new ArrayList<>(command.command())).command().addAll(List.of(words));
        launcher = command.start();
        output = launcher.inputReader(StandardCharsets.UTF_8);
    }

    /** Waits for the end of the stage that is running, and gives its line. */
    String await() throws IOException {
        String line = output.readLine();
        if (line == null) {
            throw failure("ended early");
        }
        return line;
    }

    void resume() throws IOException {
        launcher.getOutputStream().write('\n');
        launcher.getOutputStream().flush();
    }

    Look look() throws IOException, InterruptedException {
        Map<Long, Sockets> sockets = Sockets.ofHost();
        long nanos = System.nanoTime();
        List<Usage> processes = new ArrayList<>();
        for (long pid : pids()) {
            processes.add(Usage.of(pid, sockets.getOrDefault(pid, Sockets.NONE)));
        }
        return new Look(nanos, processes);
    }

    private List<Long> pids() throws IOException {
        Map<Integer, Long> pids = new TreeMap<>(Map.of(nodes, launcher.pid()));
        for (ProcessHandle child : launcher.children().toList()) {
            Path file = Path.of("/proc/" + child.pid() + "/cmdline");
            List<String> words =
                    List.of(Files.readString(file, StandardCharsets.ISO_8859_1).split("\0", -1));
            pids.put(Integer.parseInt(words.get(words.indexOf(NODE_CLASS) + 1)), child.pid());
        }
        if (pids.size() != nodes + 1) {
            throw failure("has lost a node");
        }
        return List.copyOf(pids.values());
    }

    /** Lets the job run to its end, which must be a good one. */
    void finish() throws IOException, InterruptedException {
        launcher.getOutputStream().close();
        if (!launcher.waitFor(SECONDS_TO_END, TimeUnit.SECONDS) || launcher.exitValue() != 0) {
            throw failure("did not end well");
        }
    }

    private IOException failure(String what) {
        return new IOException("The job of " + nodes + " nodes over " + transport + " " + what);
    }

    /** The nodes end with their launcher. */
    @Override
    public void close() {
        launcher.destroyForcibly();
    }
}
