package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs in {@code src/test/tasks} check themselves, and print a line for each scene that has passed. */
class TasksTest {
    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("task-programs");
        try (Stream<Path> sources = Files.list(Path.of("src/test/tasks"))) {
            Programs.jpc(classes, sources.toList());
        }
    }

    private static Command job(int nodes, Object... words) {
        return Command.javaparty("-J-XX:TieredStopAtLevel=1", "-np", nodes, "-cp", classes)
                .and(words);
    }

    private static List<String> scenes(int nodes, Object... words) throws Exception {
        return job(nodes, words).run().assertSuccess().out().lines().toList();
    }

    private static List<String> withDeaths(int nodes, int deaths, Object... words) throws Exception {
        Result result = job(nodes, "--keep-going", "NodeDeaths").and(words).run();
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err().lines()).hasSize(deaths).allMatch(line -> line.endsWith("The job goes on without it."));
        return result.out().lines().toList();
    }

    @Test
    void executorsKeepTheContractOfTheJdks() throws Exception {
        assertThat(scenes(3, "ExecutorContract")).hasSize(3 * 17);
    }

    @Test
    @Tag("slow")
    void executorsKeepItWithSeveralCoresANode() throws Exception {
        assertThat(scenes(2, "--transport", "udp", "-J-XX:ActiveProcessorCount=3", "ExecutorContract"))
                .hasSize(3 * 17);
    }

    @Test
    void executorsSpreadTheirTasks() throws Exception {
        assertThat(scenes(3, "-Djp.profile=true", "Spreading")).hasSize(11).endsWith("the job waits for its tasks");
    }

    @Test
    @Tag("slow")
    void forksAndLoopsSpread() throws Exception {
        assertThat(scenes(3, "-Djp.profile=true", "--transport", "tcp", "Forks"))
                .hasSize(9);
    }

    @Test
    @Tag("slow")
    void progressAndProfileShowTheTasks() throws Exception {
        Path report = classes.resolve("report.html");
        try (Running running =
                job(2, "--progress", "--profile", report, "Watched").start()) {
            running.awaitError("50 of 51", 1);
            running.type("\n");
            Result result = running.finish();

            assertThat(result.out()).isEqualTo("half\nall\n");
            assertThat(result.err())
                    .containsPattern(
                            "javaparty: 50 of 51 tasks done, [0-9.]+/s, \\d+ s left, [01] of \\d+ cores busy\n")
                    .endsWith("\njavaparty: 165 tasks done\n")
                    .doesNotContain("\033");
        }
        assertThat(report).content().contains("Watched.java:", "A task from Watched.main", "Keep it coarse");
    }

    /** The command {@code script} gives the job a terminal. */
    @Test
    @Tag("slow")
    void progressOnATerminalMakesWayForPrints() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")) && Files.exists(Path.of("/proc")), "needs script");
        Command command = Command.of("/usr/bin/script", "-qec", "exec \"$JP\" -np 1 --progress Watched", "/dev/null")
                .with("JP", Command.ROOT.resolve("bin/javaparty"))
                .with("CLASSPATH", classes)
                .with("SHELL", "/bin/sh")
                .with("TERM", "xterm");
        try (Running running = command.start()) {
            running.awaitOutput("50 of 51 tasks done");
            running.type("\n");

            assertThat(running.awaitEnd().assertSuccess().out())
                    .contains("cores busy\033[K\r", "\033[?7l\033[K\r\033[?7hall")
                    .endsWith("\033[Kjavaparty: 165 tasks done\r\n");
        }
    }

    @Test
    @Tag("slow")
    void floodsPassThroughSmallHeaps() throws Exception {
        assertThat(scenes(2, "-J-Xmx64m", "Floods")).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    @Tag("slow")
    void retriedSumIsExactWhenTwoOfFourNodesAreKilled(int seed) throws Exception {
        assertThat(withDeaths(4, 2, "sum", seed)).containsExactly(Long.toString(3999L * 4000 * 7999 / 6));
    }

    @Test
    @Tag("slow")
    void taskThatKillsItsNodesIsNamedAndFailsAlone() throws Exception {
        List<String> lines = withDeaths(4, 3, "killer");

        assertThat(lines).hasSize(2).startsWith(Long.toString(999L * 1000 * 1999 / 6));
        assertThat(lines.get(1)).contains("RemoteError", "Square[n=-1]", "in each of 3 tries", "ended with status 3");
    }

    @Test
    @Tag("slow")
    void otherTasksFailWithTheirNode() throws Exception {
        List<String> lines = withDeaths(3, 2, "once");

        assertThat(lines).hasSize(3).endsWith("1 [1, 2, 3]");
        assertThat(lines.get(0)).contains("RemoteError: A task from Spreading.onEachCore may have run: Node 1");
        assertThat(lines.get(1)).contains("RemoteError: A task from NodeDeaths.once may have run: Node 2");
    }
}
