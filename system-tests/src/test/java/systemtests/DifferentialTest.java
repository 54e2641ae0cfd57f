package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded random programs print on 1 and 3 nodes what plain Java prints, also while their objects move. Others print the same
 * with and without aggregation. {@code -Dseeds=N} tries more.
 */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class DifferentialTest {
    private static final int STEPS = 200;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 2));
    }

    static LongStream seedsOfRuns() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 2));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    @Timeout(300)
    void meansWhatTheErasedProgramMeans(long seed) throws Exception {
        String program = RandomProgram.write(seed, STEPS);
        Path plain = Programs.emptyFolder("random-erased-" + seed);
        Programs.javac(
                plain,
                List.of(Files.writeString(plain.resolve("Generated.java"), program.replace("remote class", "class"))));
        List<String> expected = Command.java("-cp", plain, "Generated")
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
        assertThat(expected).hasSize(2 * STEPS);
        assertThat(expected).filteredOn(line -> line.contains("Exception")).hasSizeBetween(1, STEPS / 2);

        assertPrints(expected, program, "random-" + seed, 1, 3);
        assertPrints(expected, RandomProgram.withMoves(program), "random-moving-" + seed, 3);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seedsOfRuns")
    @Timeout(300)
    void meansTheSameWithAndWithoutAggregation(long seed) throws Exception {
        String program = RandomRuns.write(seed, STEPS);
        List<String> single = runRuns(program, seed, "--no-aggregate");
        List<String> aggregated = runRuns(program, seed, "-g:source,lines");
        assertSameInFewerTrips(single, aggregated, seed);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seedsOfRuns")
    @Timeout(300)
    void rmiProgramMeansTheSameWithAndWithoutTheAgentsAggregation(long seed) throws Exception {
        Path classes = Programs.emptyFolder("runs-rmi-" + seed);
        Path source = Files.writeString(classes.resolve("Runs.java"), RandomRuns.writeForRmi(seed, STEPS));
        Programs.javac(classes, List.of(source));
        try (RmiServer server = new RmiServer(classes, "Runs", classes)) {
            assertSameInFewerTrips(
                    linesOf(server.call(RmiServer.AGENT, "-Dkarmi.aggregate=false", "-cp", classes)),
                    linesOf(server.call(RmiServer.AGENT, "-cp", classes)),
                    seed);
        }
    }

    private static List<String> linesOf(Result result) {
        return result.assertSuccess().out().lines().toList();
    }

    private static void assertSameInFewerTrips(List<String> single, List<String> aggregated, long seed) {
        assertThat(single).filteredOn(line -> line.contains("Exception")).hasSizeBetween(STEPS / 20, STEPS * 2 / 3);
        assertThat(single).anyMatch(line -> line.contains("callback"));
        for (int line = 0; line < single.size() - 1; line++) {
            assertThat(aggregated.get(line))
                    .as("line %d of seed %d", line + 1, seed)
                    .isEqualTo(single.get(line));
        }
        assertThat(Long.parseLong(aggregated.get(single.size() - 1)))
                .as("round trips")
                .isLessThan(Long.parseLong(single.get(single.size() - 1)) * 4 / 5);
    }

    private static List<String> runRuns(String program, long seed, String option) throws Exception {
        Path classes = Programs.emptyFolder("runs-" + seed + option.replace(':', '-'));
        Programs.jpc(classes, List.of(Files.writeString(classes.resolve("Runs.java"), program)), option);
        return linesOf(Command.job("-np", 3, "-cp", classes, "Runs").run());
    }

    private static void assertPrints(List<String> expected, String program, String name, int... nodeCounts)
            throws Exception {
        Path classes = Programs.emptyFolder(name);
        Programs.jpc(classes, List.of(Files.writeString(classes.resolve("Generated.java"), program)));
        assertThat(Files.exists(classes.resolve("jp/uses/no-package/Migration.class")))
                .isEqualTo(name.contains("moving"));
        for (int nodes : nodeCounts) {
            List<String> printed = Command.job("-np", nodes, "-cp", classes, "Generated")
                    .run()
                    .assertSuccess()
                    .out()
                    .lines()
                    .toList();
            assertThat(printed).hasSameSizeAs(expected);
            for (int line = 0; line < expected.size(); line++) {
                assertThat(printed.get(line))
                        .as("step %d of %s on %d nodes", line / 2, name, nodes)
                        .isEqualTo(expected.get(line));
            }
        }
    }
}
