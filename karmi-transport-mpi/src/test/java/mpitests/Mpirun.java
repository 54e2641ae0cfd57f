package mpitests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs {@link Ranks} as real processes, whose traffic stays on loopback and in shared memory. */
final class Mpirun {
    private static final String REQUIRE = "JAVAPARTY_REQUIRE_CLUSTER_TESTS";

    record Result(int status, String output) {}

    private final Path folder;

    /** Where Open MPI keeps its session files and its shared memory. */
    private final Path scratch;

    Mpirun(Path folder) throws IOException {
        this.folder = folder;
        this.scratch = Files.createDirectory(folder.resolve("scratch"));
    }

    static void assumeInstalled() {
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(entry -> Files.isExecutable(Path.of(entry, "mpirun")));
        String reason = "mpirun is not on the PATH; install Open MPI (on Debian, openmpi-bin)";
        if (System.getenv(REQUIRE) != null) {
            assertThat(installed).as(reason + ", since " + REQUIRE + " is set").isTrue();
        } else if (!installed) {
            System.err.println("Skipping MPI tests: " + reason);
        }
        assumeTrue(installed, reason);
    }

    /** @param options for mpirun, separated by spaces */
    Result ranks(int count, String options, String scenario) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mpirun", "-np", Integer.toString(count)));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--allow-run-as-root");
        }
        String common = "--oversubscribe --bind-to none --mca pml ob1 --mca mpi_yield_when_idle 0"
                + " --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo ";
        command.addAll(List.of((common + options).split(" ")));
        command.addAll(List.of("--mca", "btl_vader_backing_directory", scratch.toString()));
        command.addAll(java(System.getProperty("java.class.path"), System.getProperty("java.library.path")));
        command.addAll(List.of(Ranks.class.getName(), scenario));
        return run(command);
    }

    static List<String> java(String classPath, String libraryPath) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xmx64m",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + libraryPath,
                "-cp",
                classPath);
    }

    Result run(List<String> command) throws IOException, InterruptedException {
        Path log = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(OMPI|ORTE|PMIX?)_.*|.*JAVA_.*OPTIONS"));
        builder.environment().put("TMPDIR", scratch.toString());
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            boolean ended = process.waitFor(90, TimeUnit.SECONDS);
            assertThat(ended)
                    .as("ended in time, after: %s", Files.readString(log))
                    .isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
        try (Stream<Path> files = Files.walk(scratch)) {
            assertThat(files.filter(Files::isRegularFile))
                    .as("files left behind, after: %s", Files.readString(log))
                    .isEmpty();
        }
        return new Result(process.exitValue(), Files.readString(log));
    }
}
