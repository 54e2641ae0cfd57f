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

    static Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    static Result run(String... arguments) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = start(arguments);
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            String line = output.readLine();
            long nanos = System.nanoTime() - start;
            if (process.waitFor() != 0 || line == null) {
                throw new IOException("This failed: " + String.join(" ", arguments));
            }
            return new Result(line, nanos);
        } finally {
            process.destroyForcibly();
        }
    }
}
