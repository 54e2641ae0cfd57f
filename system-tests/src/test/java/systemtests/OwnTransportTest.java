package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs run on the technology that the manual shows. {@link ManualExamplesTest} runs a source file on it. */
@Tag("slow")
@Timeout(300)
class OwnTransportTest {
    private static final String GREETINGS = "Hello, world, from node 0\nHello, world, from node 1\n";

    private static Path folder;
    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        folder = Programs.emptyFolder("own-transport");
        classes = folder.resolve("classes");
        List<Path> sources = List.of(
                Path.of("src/test/transport/Faulty.java"),
                save("writing-a-transport.md", "UnixTechnology.java"),
                save("rmi.md", "Server.java"),
                save("rmi.md", "Client.java"));
        Programs.javac(classes, sources);
        Programs.jpc(classes, List.of(Command.ROOT.resolve("examples/Hello.java")), "-cp", Programs.libraries());
        provide(classes, "UnixTechnology", "Faulty$Absent", "Faulty$Unlinked", "Faulty$Spaced");
        provide(folder.resolve("broken"), "NoSuchClass", "Faulty$Unborn");
    }

    private static Path save(String page, String name) throws Exception {
        return Files.writeString(
                folder.resolve(name), Frames.find(page, "// " + name).text());
    }

    private static void provide(Path root, String... providers) throws Exception {
        Path services = Files.createDirectories(root.resolve("META-INF/services"));
        Files.writeString(services.resolve("karmi.transport.Technology"), String.join("\r\n", providers));
    }

    private static String withBroken() {
        return folder.resolve("broken") + File.pathSeparator + classes;
    }

    private static Command hello(int nodes, String transport, Object classPath) {
        return Command.job("-np", nodes, "--transport", transport, "-cp", classPath, "Hello");
    }

    @Test
    void jarRunsOnItAndLeavesNoSocket() throws Exception {
        String jar = folder.resolve("hello.jar").toString();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cfe", jar, "Hello", "-C", classes.toString(), "."))
                .isZero();
        // Without a -J option, the launcher itself looks for a provider.
        Result result = Command.javaparty("-np", 2, "--transport", "unix", "--verbose", "-jar", jar)
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo(GREETINGS);
        assertThat(result.status()).isZero();
        assertThat(result.err())
                .contains("calls go by unix, as --transport asks")
                .doesNotContain("tcp:", "shm:");
        assertThat(result.err().lines().filter(line -> line.contains(" listens on unix:")))
                .hasSize(2)
                .allSatisfy(line -> assertThat(socketIn(line)).doesNotExist());
    }

    private static Path socketIn(String line) {
        return Path.of(line.replaceFirst(".*unix:([^ ,]+).*", "$1"));
    }

    @Test
    void autoNeverChoosesIt() throws Exception {
        Result result =
                Command.job("-np", 2, "--verbose", "-cp", withBroken(), "Hello").run();
        assertThat(result.out()).as(result.err()).isEqualTo(GREETINGS);
        assertThat(result.err()).contains("calls go by shm").doesNotContain("unix:");
    }

    @Test
    void brokenProviderHindersOnlyItself() throws Exception {
        assertThat(hello(2, "unix", withBroken()).run()).isEqualTo(Result.success(GREETINGS));
        hello(2, "gone", withBroken())
                .run()
                .assertOneLine(1, "'gone'", "cannot be loaded", "NoSuchClass", "no licence");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void typoIsAUsageErrorThatListsTheSchemes(int nodes) throws Exception {
        hello(nodes, "tpc", classes)
                .run()
                .assertOneLine(2, "no transport 'tpc'", "auto, tcp, shm, udp, mpi, absent, spaced, unix, unlinked.");
    }

    @ParameterizedTest
    @CsvSource({"absent, no adapter", "unlinked, no libwire", "spaced, no comma or space"})
    void technologyThatCannotListenFailsTheStart(String scheme, String cause) throws Exception {
        hello(2, scheme, classes).run().assertOneLine(1, "Cannot listen with " + scheme, cause);
    }

    @Test
    void tlsIsRefused() throws Exception {
        Command.job("-np", 2, "--tls", "--transport", "unix", "-cp", classes, "Hello")
                .run()
                .assertOneLine(2, "--tls encrypts only TCP", "'unix'");
    }

    @Test
    void killedNodeEndsTheJob() throws Exception {
        // A node that is killed leaves its socket, so these go where the next run removes them.
        try (Running job = Command.job("-np", 2, "--transport", "unix", "-Djdk.net.unixdomain.tmpdir=.")
                .and("-cp", classes + File.pathSeparator + Fixtures.classes(), "Clerk")
                .in(folder)
                .start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            job.type("add 600000\n");
            job.awaitOutput("adding\n");
            Running.signal("KILL", nodes[1]);
            Result result = job.awaitEnd();
            assertThat(result.err()).hasLineCount(1).contains("Node 1 (", "signal 9");
            assertThat(result.status()).isEqualTo(137);
        }
    }

    private static Command rmi(String transport, Object classPath) throws Exception {
        return Command.java("-cp", Programs.libraries() + File.pathSeparator + classPath, "-Duser.home=" + folder)
                .and("-Djava.rmi.server.hostname=127.0.0.1", "-Dkarmi.verbose=true", "-Dkarmi.transport=" + transport);
    }

    @Test
    void rmiClientCallsByItIfBothEndsChoseIt() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String url = "//127.0.0.1:" + port + "/greeter";
        try (Running server = rmi("unix", classes).and("Server", port).start()) {
            server.awaitOutput("Ready\n");
            Result chosen = rmi("unix", classes).and("Client", url).run();
            Result plain = rmi("auto", classes).and("Client", url).run();
            assertThat(List.of(chosen.out(), plain.out())).containsOnly("Hello, world\n");
            assertThat(plain.err()).contains("tcp:").doesNotContain("unix:");
            assertThat(chosen.err()).containsPattern("unix:.*its first choice");
            Path socket = socketIn(chosen.err()
                    .lines()
                    .filter(line -> line.contains("unix:"))
                    .findFirst()
                    .orElseThrow());
            assertThat(socket).exists();
            Running.signal("TERM", server.pid());
            server.awaitEnd();
            assertThat(socket).doesNotExist();
        }
    }

    @Test
    void rmiNamesWhatIsWrong() throws Exception {
        assertThat(rmi("tpc", classes).and("Server", 0).run().err())
                .contains(
                        "RemoteException",
                        "one of auto, tcp, shm, udp, mpi, absent, spaced, unix, unlinked, not 'tpc'");
        assertThat(rmi("gone", withBroken()).and("Server", 0).run().err())
                .contains("RemoteException", "cannot be loaded", "NoSuchClass");
        assertThat(rmi("absent", classes).and("Server", 0).run().err())
                .contains("ExportException", "-Dkarmi.transport=absent cannot listen: no adapter");
    }
}
