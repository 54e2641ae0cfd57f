package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class EndOfJobTest {
    private static final String SAVED = "saved by a hook\n".repeat(3);

    @TempDir
    Path folder;

    /** Waits for the {@code Linger} fixture, and returns its nodes' process ids. */
    static long[] nodesOf(Running job) {
        String line = job.awaitOutput("ready\n").lines().findFirst().orElseThrow();
        return Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray();
    }

    private static String afterReady(Result result) {
        return result.out().substring(result.out().indexOf("ready\n") + "ready\n".length());
    }

    private void assertNothingLeft(Running job, long[] nodes) {
        Path perfData = Path.of("/tmp/hsperfdata_" + System.getProperty("user.name"));
        for (long pid : nodes) {
            Running.await().until(() -> Running.isGone(pid));
            assertThat(perfData.resolve(Long.toString(pid))).doesNotExist();
        }
        assertThat(perfData.resolve(Long.toString(job.pid()))).doesNotExist();
        assertThat(folder).isEmptyDirectory();
    }

    private Running linger(String... arguments) throws Exception {
        return Fixtures.job(3, "-Djava.io.tmpdir=" + folder, "Linger")
                .and((Object[]) arguments)
                .in(folder)
                .start();
    }

    @Test
    void hooksRunAfterTheLastThread() throws Exception {
        try (Running job = linger()) {
            long[] nodes = nodesOf(job);
            Result result = job.finish().assertSuccess();
            assertThat(afterReady(result)).isEqualTo(SAVED);
            assertThat(nodes).matches(pids -> Arrays.stream(pids).allMatch(Running::isGone), "ended first");
            assertNothingLeft(job, nodes);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void signalRunsHooksThatCanStillCall(boolean toEveryProcess) throws Exception {
        try (Running job = linger()) {
            long[] nodes = nodesOf(job);
            Running.signal(
                    "TERM",
                    toEveryProcess ? new long[] {nodes[2], nodes[1], nodes[0], job.pid()} : new long[] {job.pid()});
            Result result = job.awaitEnd();
            assertThat(new Result(result.status(), afterReady(result), result.err()))
                    .isEqualTo(Result.ending(143, SAVED));
            assertNothingLeft(job, nodes);
        }
    }

    @Test
    void schedulersWarningEndsNothing() throws Exception {
        try (Running job = linger()) {
            for (String signal : new String[] {"USR1", "USR2"}) {
                Running.signal(signal, nodesOf(job));
                Running.signal(signal, job.pid());
            }
            assertThat(afterReady(job.finish().assertSuccess())).isEqualTo(SAVED);
        }
    }

    @Test
    void ctrlCEndsTheJobQuietly() throws Exception {
        String status =
                Command.of("sh", "-c", "kill -s INT $$; echo ignored").run().out();
        assumeTrue(status.isEmpty(), "a background shell job ignores SIGINT");
        try (Running job = linger()) {
            long[] nodes = nodesOf(job);
            Running.signal("INT", nodes[0], nodes[1], nodes[2], job.pid());
            Result result = job.awaitEnd();
            assertThat(new Result(result.status(), afterReady(result), result.err()))
                    .isEqualTo(Result.ending(130, SAVED));
            assertNothingLeft(job, nodes);
        }
    }

    @Test
    void killedLauncherTakesItsNodesAlong() throws Exception {
        try (Running job = linger()) {
            long[] nodes = nodesOf(job);
            Running.signal("KILL", job.pid());
            assertNothingLeft(job, nodes);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, KILL, 137", "2, KILL, 137", "1, TERM, 143"})
    void deadNodeEndsTheJobWithOneLine(int node, String signal, int status) throws Exception {
        try (Running job = linger("calling")) {
            long[] nodes = nodesOf(job);
            Running.signal(signal, nodes[node]);
            Result result = job.awaitEnd();
            new Result(result.status(), "", result.err())
                    .assertOneLine(status, "Node " + node + " (", "pid " + nodes[node] + ")", "SIG" + signal);
            assertNothingLeft(job, nodes);
        }
    }

    @Test
    void haltEndsTheJobWithItsStatusAndNoHooks() throws Exception {
        assertThat(Fixtures.job(2, "Ends", "halt", 0).run()).isEqualTo(Result.success(""));
        Fixtures.job(2, "Ends", "halt", 5).run().assertOneLine(5, "Node 1 (", "status 5");
    }

    @Test
    void haltInAHookSetsTheStatus() throws Exception {
        assertThat(Fixtures.job(2, "Ends", "haltInHook", 6).run()).isEqualTo(Result.ending(6, ""));
    }

    @Test
    void nodeThatEndsWhileItServesAnothersHookEndsTheJob() throws Exception {
        Fixtures.job(2, "Ends", "haltAfterHooks", 3).run().assertOneLine(3, "Node 1 (", "status 3");
    }

    @Test
    void exitFromCodeThatJpcNeverSawEndsTheJob() throws Exception {
        assertThat(Fixtures.job(3, "Ends", "exitByReflection", 200).run()).isEqualTo(Result.ending(200, "hook\n"));
    }

    @Test
    void jobOutlivesAMainThatThrew() throws Exception {
        Result result = Fixtures.job(2, "Ends", "throw", 0).run();
        assertThat(result.status()).isOne();
        assertThat(result.out()).isEqualTo("after main\n");
        assertThat(result.err()).startsWith("Exception in thread \"main\" java.lang.IllegalStateException: main");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void heapThatStaysFullEndsTheJob(int node) throws Exception {
        Result result = Fixtures.job(2, "-J-Xmx32m", "Ends", "fillHeap", node).run();
        assertThat(result.err()).contains("javaparty: Node " + node + " (", "ran out of memory", "-J-Xmx");
        assertThat(result.status()).isOne();
    }

    @Test
    void lackOfThreadsIsNotReportedAsAFullHeap() throws Exception {
        Result result = Fixtures.job(2, "Ends", "noThread", 0).run();
        assertThat(result.err())
                .contains("unable to create native thread", "javaparty: Node 1 (", "ended with status 1")
                .doesNotContain("-J-Xmx");
        assertThat(result.status()).isOne();
    }

    @Test
    void hookCanMarkFilesForDeletion() throws Exception {
        Files.createFile(folder.resolve("early"));
        Files.createFile(folder.resolve("late"));
        assertThat(Fixtures.job(2, "Ends", "deleteOnExit", 0).in(folder).run()).isEqualTo(Result.success("hook\n"));
        assertThat(folder).isEmptyDirectory();
    }
}
