package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs on one host that outlive a node. */
@Tag("slow")
class KeepGoingTest {
    static final String SURVIVED = """
            ready
            waiting call: RemoteError true true
            its orphan has ended: 99 false
            its lock and monitor are free: true true
            listener: 2 true false
            later call: RemoteError true false
            through another node: RemoteError true true
            join: RemoteError true false
            monitor and lock: true
            queue: kept
            its barrier: RemoteError true true
            another barrier: works
            new objects there: 0 0
            escaped: 4 on 1
            move to it: RemoteError true true 4
            what it alone had is collected, and what it handed on is not: 2
            dump: true
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "shm, KILL, 1h, was ended by signal 9 (SIGKILL)",
        "tcp, STOP, 3s, has been silent for 3 s",
        "udp, KILL, 1h, was ended by signal 9 (SIGKILL)",
        "tcp, TERM, 1h, was told to end by a signal"
    })
    void allThatTheDeadHeldIsReleased(String transport, String signal, String timeout, String how) throws Exception {
        try (Running job = Fixtures.job(
                        3, "--keep-going", "--transport", transport, "--node-timeout", timeout, "Survivors")
                .start()) {
            long victim = EndOfJobTest.nodesOf(job)[2];
            Running.signal(signal, victim);
            Result result = job.awaitEnd();
            assertThat(result.out()).as(result.err()).endsWith(SURVIVED);
            new Result(result.status(), "", result.err())
                    .assertOneLine(0, "Node 2 (", "pid " + victim + ") " + how + ". The job goes on without it.");
            assertThat(Running.isGone(victim)).isTrue();
        }
    }

    @Test
    void holdsOutlastOrphansAndTheLivingKeepTheirs() throws Exception {
        Result result = Fixtures.job(5, "--keep-going", "Estate").run();
        assertThat(result.out()).as(result.err()).isEqualTo("""
                        error in a block and before an unlock: true true
                        the orphans had ended: monitor true, second monitor true, lock true, passed on true
                        holds of the living: 1 before, 0 within the call; a rival enters: false
                        unlocked: true
                        locks of dead threads: free
                        classes: 7 8, and then the interrupts
                        no thread is left of the dead
                        a hold through two dead nodes: 0
                        """);
        assertThat(result.err().lines()).hasSize(3).allMatch(line -> line.endsWith("The job goes on without it."));
        assertThat(result.status()).isZero();
    }

    @Test
    void fullPipeForStandardErrorDelaysOnlyTheLaunchersLine() throws Exception {
        String script = """
                { { head -c 2000000 /dev/zero & "$@" >&3; } 2>&1 |
                    { until [ -e drain ]; do sleep 0.05; done; tr -d '\\0' >&2; }; } 3>&1
                """;
        try (Running job = Command.of("sh", "-c", script, "sh")
                .and(Testbed.javaparty())
                .and("-np", 2, "--keep-going", "Clerk")
                .in(folder)
                .start()) {
            Running.signal("KILL", EndOfJobTest.nodesOf(job)[1]);
            job.type("add 0\n");
            job.awaitOutput("error ");
            Files.createFile(folder.resolve("drain"));
            assertThat(job.finish().err()).hasLineCount(1).contains("Node 1 (", "The job goes on without it.");
        }
    }

    @Test
    void signalToEveryProcessStillRunsHooksThatCall() throws Exception {
        try (Running job = Fixtures.job(3, "--keep-going", "Linger").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("TERM", nodes[2], nodes[1], nodes[0], job.pid());
            Result result = job.awaitEnd();
            assertThat(result.out()).endsWith("ready\n" + "saved by a hook\n".repeat(3));
            assertThat(result.err()).isEmpty();
            assertThat(result.status()).isEqualTo(143);
        }
    }

    @Test
    void exampleCountsEveryPrimeThoughAWorkerIsKilled() throws Exception {
        Programs.jpc(folder, List.of(Command.ROOT.resolve("examples/Primes.java")));
        try (Running job = Command.javaparty("-np", 3, "--keep-going", "-cp", folder, "Primes", 400_000_000)
                .start()) {
            String line = job.awaitOutput("Counting")
                    .lines()
                    .filter(text -> text.startsWith("node 2 "))
                    .findFirst()
                    .orElseThrow();
            Running.signal("KILL", Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)));
            Result result = job.awaitEnd();
            assertThat(result.out())
                    .as(result.err())
                    .contains("goes back")
                    .endsWith("There are 21336326 primes below 400000000.\n");
            assertThat(result.status()).isZero();
        }
    }
}
