package bench.jobs;

import bench.Commands;
import bench.Samples;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a job, as a rule of two nodes, has printed: a name and a figure a line. */
final class Figures {
    private final Map<String, Samples> figures = new HashMap<>();

    /** The words are more options for the launcher, the main class and its arguments. */
    Figures(String transport, String heap, String... words) throws IOException, InterruptedException {
        this(2, transport, heap, words);
    }

    Figures(int nodes, String transport, String heap, String... words) throws IOException, InterruptedException {
        ProcessBuilder command = Commands.java(
                "-cp",
                System.getProperty("java.class.path"),
                "jp.launcher.Main",
                "-np",
                nodes,
                "--transport",
                transport,
                "-J-Xms" + heap,
                "-J-Xmx" + heap,
                "-J-XX:+AlwaysPreTouch");
        command.command().addAll(List.of(words));
        for (String line : Commands.run(command).lines()) {
            String[] parts = line.split(" ", 2);
            figures.computeIfAbsent(parts[0], unused -> new Samples()).add(Double.parseDouble(parts[1]));
        }
    }

    Samples of(String name) {
        return Objects.requireNonNull(figures.get(name), name);
    }
}
