package systemtests;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --debug}, with a real debugger on node 1. */
@Tag("slow")
class DebugTest {
    private static final Path SOURCE = Path.of("src/test/debugged/Ledger.java");

    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("debugged");
        Result result = Command.jpc("-g", "--explain-aggregation", "-d", classes, SOURCE)
                .run()
                .assertSuccess();
        assertThat(result.out()).contains("calls travel together: Ledger.twice");
    }

    private static Running start(Object... words) throws Exception {
        return Command.job("-np", 3, "--debug", "1:0", "-cp", classes)
                .and(words)
                .start();
    }

    private static void assertEndsWith(Running job, String output) throws Exception {
        Result result = job.finish();
        assertThat(result.err()).hasLineCount(1).contains("Node 1 waits for a debugger");
        assertThat(result.out().replaceAll("Listening for .*\n", "")).isEqualTo(output);
        assertThat(result.status()).isZero();
    }

    @Test
    void stopsInARemoteMethodOfASourceFileAndShowsItsState() throws Exception {
        try (Running job = start(SOURCE, "add")) {
            Debugger debugger = new Debugger(job, SOURCE);
            debugger.runTo("Ledger", "add");
            assertThat(debugger.variable("amount")).isEqualTo("1");
            assertThat(debugger.field("total")).isEqualTo("40");

            assertThat(debugger.step(STEP_INTO)).isEqualTo("twice");
            assertThat(debugger.step(STEP_OUT)).isEqualTo("add");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("sum");
            assertThat(debugger.variable("doubled")).isEqualTo("2");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("return");
            assertThat(debugger.field("total")).isEqualTo("42");
            debugger.resume();
            assertEndsWith(job, "42\n");
        }
    }

    @Test
    void stepsThroughRunsPathsAndHandlesLineByLine() throws Exception {
        try (Running job = start("Ledger", "tour")) {
            Debugger debugger = new Debugger(job, SOURCE);
            debugger.runTo("Ledger", "first of a run");

            assertThat(debugger.step(STEP_INTO)).isEqualTo("second of a run");
            assertThat(debugger.variable("first")).isEqualTo("6");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("path");
            assertThat(debugger.variable("second")).isEqualTo("12");
            assertThat(debugger.step(STEP_INTO)).isEqualTo("near");
            assertThat(debugger.step(STEP_INTO)).isEqualTo("twice");
            assertThat(debugger.variable("n")).isEqualTo("12");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("near");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("end");
            debugger.resume();
            assertEndsWith(job, "24\n");
        }
    }

    @Test
    void stepsThroughALoopOverASharedArrayAndShowsItsElements() throws Exception {
        Path source = Path.of("src/test/debugged/shared/Grid.java");
        Path shared = Programs.emptyFolder("debugged-shared");
        Command.jpc("-g", "-d", shared, source).run().assertSuccess();
        try (Running job =
                Command.job("-np", 2, "--debug", "1:0", "-cp", shared, "Grid").start()) {
            Debugger debugger = new Debugger(job, source);
            debugger.runTo("Grid", "row");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("loop");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("store");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("loop");
            assertThat(debugger.elements("row")).isEqualTo("[11, 2]");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("store");
            assertThat(debugger.variable("i")).isEqualTo("1");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("loop");
            assertThat(debugger.step(STEP_OVER)).isEqualTo("end");
            assertThat(debugger.elements("row")).isEqualTo("[11, 12]");
            debugger.resume();
            assertEndsWith(job, "11 12\n");
        }
    }

    @Test
    @Tag("slow")
    void nodeCanBeHeldPastTheTimeOutsAndItsLeases() throws Exception {
        try (Running job = start("--start-timeout", "15s", "--node-timeout", "1s", "Ledger", "hold")) {
            Debugger debugger = new Debugger(job, SOURCE);
            awaitStartTimeoutOfUndebuggedJob();
            debugger.runTo("Ledger", "cached");
            job.type("\n");
            job.awaitOutput("written\n");
            awaitNodeTimeoutOfUndebuggedJob();
            debugger.resume();
            assertEndsWith(job, "written\nsaw 12\n8\n");
        }
    }

    /** Its nodes wait for a debugger too, but the launcher does not know that. */
    private static void awaitStartTimeoutOfUndebuggedJob() throws Exception {
        String suspend = "-J-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";
        Result result =
                Fixtures.job(2, "--start-timeout", "15s", suspend, "Clerk").run();
        assertThat(result.err()).contains("--start-timeout");
    }

    /** That takes longer than the debugged job's time-out, and than a lease of 2 s. */
    private static void awaitNodeTimeoutOfUndebuggedJob() throws Exception {
        try (Running job = Fixtures.job(2, "--node-timeout", "3s", "Clerk").start()) {
            Running.signal("STOP", EndOfJobTest.nodesOf(job)[1]);
            assertThat(job.awaitEnd().err()).contains("raise --node-timeout");
        }
    }

    @Test
    void nodeOfAnotherHostWaitsOnItsLoopbackOnly(@TempDir Path home) throws Exception {
        try (Testbed testbed = new Testbed("debugged-hosts", "mpirun");
                Running job = testbed.command(home, Command.ROOT.resolve("bin/javaparty"), "--host", "alpha,beta,gamma")
                        .and("--debug", 1, "-cp", classes, "Ledger", "add")
                        .start()) {
            job.awaitOutput("address: 5005");
            job.awaitError("Node 1 waits for a debugger on the loopback interface of beta", 1);
            assertThat(testbed.shell(home, "ip netns exec beta ss -ltnH sport = :5005"))
                    .hasLineCount(1)
                    .contains("127.0.0.1:5005");

            // A debugger that leaves lets the node run.
            testbed.command(home, "ip", "netns", "exec", "beta", Command.JDK.resolve("bin/jdb"))
                    .and("-attach", "127.0.0.1:5005")
                    .run("exit\n");
            Result result = job.finish();
            assertThat(result.out()).as(result.err()).contains("42\n");
            assertThat(result.status()).isZero();
        }
    }

    @Test
    void portInUseEndsTheJob() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Result result = Command.job("-np", 2, "--debug", "1:" + taken.getLocalPort(), "-cp", classes, "Ledger")
                    .run();
            assertThat(result.err()).contains("Address already in use", "while starting");
            assertThat(result.status()).isNotZero();
        }
    }
}
