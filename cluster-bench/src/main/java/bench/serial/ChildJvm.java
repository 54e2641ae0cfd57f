package bench.serial;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class that prints one line. */
final class ChildJvm {
    /** The line, and the time from the launch until it came. */
    record Result(String line, long nanos) {}

    private ChildJvm() {}

    static Result run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            String line = output.readLine();
            long nanos = System.nanoTime() - start;
            if (process.waitFor() != 0 || line == null) {
                throw new IOException("This failed: " + String.join(" ", command));
            }
            return new Result(line, nanos);
        } finally {
            process.destroyForcibly();
        }
    }
}
