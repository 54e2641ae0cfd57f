package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** {@code --restart} on one host. {@link ClusterTest} has it under {@code mpirun}. */
@Tag("slow")
@Execution(CONCURRENT)
class RestartTest {
    @TempDir
    Path folder;

    @Test
    void startsAgainAfterEachDeathButNotAfterAnExitAndRereadsAFile() throws Exception {
        Files.writeString(folder.resolve("input"), "one two");
        Result result = Command.of("sh", "-c", "exec \"$@\" <input", "sh")
                .and(Testbed.javaparty())
                .and("-np", 2, "--restart", 5, "Relapse", "runs", 1, 0)
                .in(folder)
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("run 1 reads one\nrun 2 reads one\nrun 3 reads one\n");
        assertThat(result.err())
                .containsSubsequence("Node 1 (", "restart 1 of 5.\n", "Node 0 (", "restart 2 of 5.\n")
                .hasLineCount(4);
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void givesUpAtTheLimitAndRefusesToReadTheRestOfAPipe() throws Exception {
        Result result = Fixtures.job(2, "--restart", 1, "Relapse", "runs", 1, 1, 1)
                .in(folder)
                .run("one two");
        assertThat(result.out()).as(result.err()).isEqualTo("run 1 reads one\nrun 2 is refused: true\n");
        assertThat(result.status()).isEqualTo(9);
    }

    @Test
    void signalToTheLauncherEndsTheJobForGood() throws Exception {
        try (Running job = Fixtures.job(2, "--restart", 3, "Linger").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("TERM", nodes[1], nodes[0], job.pid());
            Result result = job.awaitEnd();
            assertThat(result.err()).isEmpty();
            assertThat(result.status()).isEqualTo(143);
        }
    }
}
