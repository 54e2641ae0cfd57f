package bench.jobs;

import bench.Options;
import bench.Samples;
import bench.Table;
import bench.Targets;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Measures and prints asynchronous calls and moves. */
public final class Jobs {
    private static final double MICROS = 1000;
    private static final double MEGABYTES = 1 << 20;

    private final Map<String, Samples> figures = new HashMap<>();

    /** Runs {@code Subject} on two nodes. */
    private Jobs(String mode, Options options, String heap, boolean moves) throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        Process job = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        "jp.launcher.Main",
                        "-np",
                        "2",
                        "--transport",
                        "tcp",
                        "-J-Xms" + heap,
                        "-J-Xmx" + heap,
                        "-J-XX:+AlwaysPreTouch",
                        "-Djp.migration=" + moves,
                        Subject.class.getName(),
                        mode,
                        Integer.toString(3 * options.rounds()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader output = job.inputReader(StandardCharsets.UTF_8)) {
            output.lines()
                    .map(line -> line.split(" ", 2))
                    .forEach(words -> figures.computeIfAbsent(words[0], unused -> new Samples())
                            .add(Double.parseDouble(words[1])));
            if (job.waitFor() != 0) {
                throw new IOException("The job for " + mode + " failed");
            }
        } finally {
            job.destroyForcibly();
        }
    }

    private Samples of(String name) {
        return Objects.requireNonNull(figures.get(name), name);
    }

    public static void run(Options options) throws IOException, InterruptedException {
        Table table = new Table("In a job of two nodes over TCP", List.of("job", "Measured"));
        Targets targets = new Targets("Targets for asynchronous calls");
        if (options.selects("job async")) {
            Jobs calls = new Jobs("calls", options, "256m", false);
            table.add(List.of(
                    "long add(int), synchronous, in microseconds",
                    calls.of("synchronous").format(MICROS)));
            table.add(List.of(
                    "the same, asynchronous and awaited at once",
                    calls.of("awaited").format(MICROS)));
            table.add(List.of("the same, pipelined", calls.of("pipelined").format(MICROS)));
            targets.atLeast(
                    "pipelined / synchronous calls a second",
                    calls.of("synchronous").over(calls.of("pipelined")).median(),
                    10);
        }
        if (options.selects("job in flight")) {
            Jobs flight = new Jobs("flight", options, "64m", false);
            table.add(List.of(
                    "100,000 calls in flight: the caller's heap, in MB",
                    flight.of("caller").format(MEGABYTES)));
            table.add(List.of("the owner's heap", flight.of("owner").format(MEGABYTES)));
            targets.atLeast(
                    "calls in flight with heaps of 64 MB", flight.of("calls").median(), 100_000);
        }
        if (options.selects("job move")) {
            Jobs moves = new Jobs("moves", options, "256m", true);
            table.add(List.of(
                    "a call in a job that moves objects, in microseconds",
                    moves.of("call").format(MICROS)));
            table.add(List.of("a move of a small object", moves.of("small").format(MICROS)));
            table.add(List.of("a move of an object of 1 MB", moves.of("large").format(MICROS)));
        }
        table.print();
        targets.print();
    }
}
