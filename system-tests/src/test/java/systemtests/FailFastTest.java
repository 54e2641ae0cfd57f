package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What ends a job on one host, and what must not. */
@Tag("slow")
class FailFastTest {
    /** The words for the fixture's call that waits. */
    static String duringAdd() throws Exception {
        List<String> lines = Files.readAllLines(Path.of("src/test/fixtures/Clerk.java"));
        String call = lines.stream()
                .filter(line -> line.contains("case \"add\""))
                .findFirst()
                .orElseThrow();
        return " during Clerk.Ledger.add, called at Clerk.java:" + (lines.indexOf(call) + 1)
                + ", so the job has ended.";
    }

    private static void assertEnd(Running job, long[] nodes, int status, String... parts) throws Exception {
        Result result = job.awaitEnd();
        assertThat(result.out()).doesNotContain("error");
        new Result(result.status(), "", result.err()).assertOneLine(status, parts);
        for (long pid : nodes) {
            assertThat(Running.isGone(pid)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp", "udp"})
    void killedNodeIsNamedWithTheCallThatWaited(String transport) throws Exception {
        try (Running job = Fixtures.job(2, "--transport", transport, "--node-timeout", "1h", "Clerk")
                .start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            job.type("add 600000\n");
            job.awaitOutput("adding\n");
            Running.signal("KILL", nodes[1]);
            String host = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
            assertEnd(
                    job,
                    nodes,
                    137,
                    "Node 1 (" + host + ", pid " + nodes[1] + ") was ended by signal 9 (SIGKILL)" + duringAdd());
        }
    }

    @Test
    void frozenNodeEndsTheJobAfterTheTimeOut() throws Exception {
        try (Running job = Fixtures.job(3, "--node-timeout", "2s", "Clerk").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("STOP", nodes[2]);
            job.type("add 0\n");
            assertEnd(job, nodes, 1, "Node 2 (", "has been silent for 2 s" + duringAdd(), "raise --node-timeout");
        }
    }

    @Test
    void frozenNodeZeroIsNoticedThoughNothingCallsIt() throws Exception {
        try (Running job =
                Fixtures.job(2, "--node-timeout", "2s", "--keep-going", "Clerk").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("STOP", nodes[0]);
            assertEnd(job, nodes, 1, "Node 0 (", "has been silent for 2 s, so the job has ended.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "udp"})
    void longMethodBusyCoresAndPausesAreNoDeath(String transport) throws Exception {
        try (Running job = Fixtures.job(2, "--transport", transport, "--node-timeout", "2s", "Clerk")
                .start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            job.type("add 3000\n");
            job.awaitOutput("adding\n");
            pause(1000, nodes[1]);
            job.awaitOutput("entry 1\n");
            if (transport.equals("auto")) {
                job.type("toil 2500\nadd 0\n");
            } else {
                // As under Ctrl-Z: all stand still for longer than the time-out.
                pause(3000, job.pid(), nodes[0], nodes[1]);
                job.type("add 0\n");
            }
            assertThat(job.finish().assertSuccess().out()).endsWith("entry 2\n");
        }
    }

    /** One shell does both, so that a slow test process cannot stretch the pause. */
    static void pause(int millis, long... pids) throws Exception {
        Command shell = Command.of("sh", "-c", "kill -s STOP \"$@\"; sleep $0; kill -s CONT \"$@\"", millis / 1000.0);
        for (long pid : pids) {
            shell.and(pid);
        }
        shell.run().assertSuccess();
    }

    @Test
    void gigabyteIsNoDeath() throws Exception {
        // The heap is touched beforehand, since the JVM stands still while it clears an array,
        // for seconds where fresh pages are slow.
        Result result = Fixtures.job(2, "--transport", "udp", "--node-timeout", "2s", "-J-XX:+UseG1GC")
                .and("-J-Xms1300m", "-J-Xmx1300m", "-J-XX:+AlwaysPreTouch", "Clerk")
                .run("fileSlowly 1073741824\n");
        String out = result.assertSuccess().out();
        assertThat(out).contains("filed 1073741824 in ").endsWith(" ms\n");
        assertThat(Long.parseLong(out.substring(out.indexOf(" in ") + 4, out.indexOf(" ms"))))
                .as("how long the message was under way, which must outlast any verdict")
                .isGreaterThanOrEqualTo(4000);
    }

    @Test
    void stoppedNodeGoesWithAKilledLauncher() throws Exception {
        Testbed.require("setpriv");
        try (Running job = Fixtures.job(2, "Clerk").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("STOP", nodes[1]);
            Running.signal("KILL", job.pid());
            Running.await().until(() -> Running.isGone(nodes[0]) && Running.isGone(nodes[1]));
        }
    }
}
