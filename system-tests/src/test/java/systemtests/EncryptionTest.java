package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reader of the network between hosts sees. The runs that opt out show that the capture would find each word. */
@Execution(ExecutionMode.SAME_THREAD) // A capture sees all traffic of the hosts, and so that of another test too.
@Tag("slow")
class EncryptionTest {
    private static final List<String> JOB_WORDS =
            words("argument option variable input call result print descriptor output");
    private static final List<String> RMI_WORDS = words("name call result factory answer");
    private static final String RMI_OUTPUT = "private-result 12\nprivate-answer 15\n";

    @AutoClose
    private static Testbed testbed;

    private static String rmiClassPath;

    @TempDir
    Path home;

    private static List<String> words(String ways) {
        return Stream.of(ways.split(" ")).map("private-"::concat).toList();
    }

    @BeforeAll
    static void makeHosts() throws Exception {
        testbed = new Testbed("encryption", "mpirun", "tcpdump");
        rmiClassPath = Command.javaparty("--print-classpath").run().out().strip() + ":" + Fixtures.classes();
    }

    /** The launcher is on a third host, so even node 0's input and output cross the network. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({"--transport=auto, false", "--transport=udp, false", "--no-tls, true"})
    void jobShowsNothingUnlessItOptsOut(String option, boolean readable) throws Exception {
        try (PacketCapture capture = new PacketCapture(testbed, home)) {
            assertJobRan(testbed.command(home, Testbed.javaparty())
                    .and(option, "--host", "alpha,beta", "-Doption=private-option", "Confidences", "private-argument")
                    .with("JAVA_TOOL_OPTIONS", "-Dvariable=private-variable")
                    .run("private-input"));
            assertThat(capture.find(JOB_WORDS)).isEqualTo(readable ? JOB_WORDS : List.of());
        }
    }

    /** mpirun carries its own command line, and what another host writes straight to a descriptor. */
    @Test
    void ranksOfTheUsersMpirunEncryptToo() throws Exception {
        Path script = Files.writeString(
                home.resolve("rank.sh"),
                "exec \"$@\" -Doption=private-option -Dvariable=private-variable Confidences private-argument");
        try (PacketCapture capture = new PacketCapture(testbed, home)) {
            assertJobRan(testbed.command(home, "mpirun", "--bind-to", "none", "--host", "login,beta", "sh", script)
                    .and(Testbed.javaparty())
                    .run("private-input"));
            assertThat(capture.find(JOB_WORDS)).isEqualTo(words("descriptor"));
        }
    }

    private static void assertJobRan(Result result) {
        assertThat(result.out().lines())
                .as(result.err())
                .containsExactly(
                        "private-print",
                        Integer.toString(words("call option variable").hashCode()),
                        Integer.toString(words("result argument input").hashCode()),
                        "private-output");
        assertThat(result.err()).contains("private-descriptor\n");
        assertThat(result.status()).isZero();
    }

    private Command rmi(String host, Object... words) throws Exception {
        return testbed.command(home, "ip", "netns", "exec", host, Command.JDK.resolve("bin/java"))
                .and("-XX:TieredStopAtLevel=1", "-cp", rmiClassPath)
                .and("-Duser.home=" + home, "-Djava.rmi.server.hostname=10.77.0.1")
                .and(words);
    }

    private String callFrom(String host, Object... options) throws Exception {
        return rmi(host, options).and("RmiConfidences", "alpha").run().out();
    }

    private List<String> seenOfACall(Object... options) throws Exception {
        try (PacketCapture capture = new PacketCapture(testbed, home)) {
            assertThat(callFrom("beta", options)).isEqualTo(RMI_OUTPUT);
            return capture.find(RMI_WORDS);
        }
    }

    @Test
    void rmiShowsNothingUnlessBothEndsOptOut() throws Exception {
        try (Running server = rmi("alpha", "RmiConfidences").start()) {
            server.awaitOutput("ready\n");
            assertThat(seenOfACall()).isEmpty();
            assertThat(seenOfACall("-Dkarmi.tls=false")).isEmpty();
            server.finish().assertSuccess();
        }
        try (Running server =
                rmi("alpha", "-Dkarmi.tls=false", "RmiConfidences").start()) {
            server.awaitOutput("ready\n");
            assertThat(seenOfACall()).isEmpty();
            assertThat(seenOfACall("-Dkarmi.tls=false")).isEqualTo(RMI_WORDS);
            server.finish().assertSuccess();
        }
    }

    @Test
    void rmiWithoutACommonSecretEncryptsIfBothAreOpenAndElseNamesTheCause() throws Exception {
        String other = "-Dkarmi.secretFile=" + home.resolve("other");
        try (Running server = rmi("alpha", "RmiConfidences").start()) {
            server.awaitOutput("ready\n");
            for (boolean open : List.of(false, true)) {
                assertThat(callFrom("beta", other, "-Dkarmi.open=" + open))
                        .startsWith("java.rmi.ConnectIOException")
                        .contains("different secret", home.resolve("other").toString());
            }
            server.finish().assertSuccess();
        }
        try (Running server =
                rmi("alpha", "-Dkarmi.open=true", "RmiConfidences").start()) {
            server.awaitOutput("ready\n");
            assertThat(seenOfACall(other, "-Dkarmi.open=true")).isEmpty();
            server.finish().assertSuccess();
        }
    }

    @Test
    void nothingWithinAHostStartsTls() throws Exception {
        String log = "-Xlog:class+load:file=" + home.resolve("%p.log");
        try (Running server = rmi("alpha", log, "RmiConfidences").start()) {
            server.awaitOutput("ready\n");
            assertThat(callFrom("alpha", log, "-Dkarmi.transport=tcp")).isEqualTo(RMI_OUTPUT);
            server.finish().assertSuccess();
        }
        Result job = testbed.command(home, Testbed.javaparty())
                .and("--host", "login:2", "--transport", "tcp", "-J" + log, "Mesh", 1)
                .run();
        assertThat(job.status()).as(job.err()).isZero();
        try (Stream<Path> files = Files.list(home)) {
            List<Path> logs =
                    files.filter(file -> file.toString().endsWith(".log")).toList();
            assertThat(logs).hasSize(4);
            for (Path file : logs) {
                assertThat(Files.readString(file)).contains("TcpLink").doesNotContain("javax.net.ssl.SSLContext");
            }
        }
    }
}
