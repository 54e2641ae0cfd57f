package rmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.rmi.registry.Registry;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import rmi.DeskClient.Task;

/** The secret, transports and time-outs, as JVMs with their own homes and properties see them. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class SettingsTest {
    private static final String LOG_FORMAT = "-Djava.util.logging.SimpleFormatter.format=%3$s %4$s %5$s%n";
    private static final String VERBOSE = "-Dkarmi.verbose=true";
    private static final String OPEN = "-Dkarmi.open=true";
    private static final int PORT = Jvm.freePort();

    @TempDir
    static Path home;

    private static Jvm server;

    @TempDir
    Path otherHome;

    @BeforeAll
    static void start() throws IOException {
        server = DeskServer.start(home, PORT);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static List<String> run(Path home, Task task, int port, String... options) throws Exception {
        try (Jvm client = DeskClient.start(home, task, port, options)) {
            return client.finish();
        }
    }

    /** What a client says about its transports, after a call that has succeeded. */
    private static String transports(Path home, int port, String... options) throws Exception {
        try (Jvm client = DeskClient.start(home, Task.CALL, port, options)) {
            assertThat(client.finish()).containsExactly("42");
            return client.errors();
        }
    }

    @Test
    void sharedHomeNeedsNoSetUpAndGetsSharedMemory() throws Exception {
        assertThat(transports(home, PORT, VERBOSE)).contains("by shm:");
        assertThat(Files.getPosixFilePermissions(home.resolve(".karmi-secret")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void propertiesNameTheSecretFileAndTheTransport() throws Exception {
        String file = "-Dkarmi.secretFile=" + home.resolve(".karmi-secret");
        assertThat(transports(otherHome, PORT, VERBOSE, file, "-Dkarmi.transport=tcp"))
                .contains("by tcp:")
                .doesNotContain("shm:");
        assertThat(otherHome.resolve(".karmi-secret")).doesNotExist();
    }

    @Test
    void badSettingIsNamed() throws Exception {
        assertThat(run(home, Task.CALL, PORT, "-Dkarmi.transport=pigeon").get(0))
                .contains("java.rmi.RemoteException", "karmi.transport needs one of auto, tcp", "'pigeon'");
    }

    @Test
    void clientThatKeepsBeingRefusedWarnsOnceForEachCause() throws Exception {
        int silent = Jvm.freePort();
        int ofTheJdk = Jvm.freePort();
        Registry jdk = java.rmi.registry.LocateRegistry.createRegistry(ofTheJdk);
        try (Jvm client =
                Jvm.run(otherHome, List.of(LOG_FORMAT), DeskClient.class, Task.RETRY, PORT, silent, ofTheJdk)) {
            List<String> lines = client.finish();
            assertThat(lines.get(0))
                    .startsWith("java.rmi.ConnectIOException")
                    .contains("different secret", otherHome.resolve(".karmi-secret") + ".");
            assertThat(lines.get(1)).startsWith("java.rmi.ConnectException");
            assertThat(lines.get(2)).startsWith("java.rmi.ConnectException").contains("-Dkarmi.jrmp=true");
            assertThat(lines.get(3)).isEqualTo("warned at once: false");
            assertThat(lines.subList(4, lines.size()))
                    .allMatch(line -> line.startsWith("karmi WARNING Calls to "))
                    .satisfiesExactlyInAnyOrder(
                            line -> assertThat(line).contains(":" + PORT, "another secret"),
                            line -> assertThat(line).contains(":" + silent, "Start the server"),
                            line -> assertThat(line).contains(":" + ofTheJdk, "-Dkarmi.jrmp=true"));
        } finally {
            java.rmi.server.UnicastRemoteObject.unexportObject(jdk, true);
        }
    }

    @Test
    void jdkClientIsTurnedAwayUnlessAskedFor() throws Exception {
        assertThat(run(home, Task.CALL_BY_JDK, PORT).get(0)).startsWith("java.rmi.ConnectIOException");
        assertThat(server.errors()).containsOnlyOnce("-Dkarmi.jrmp=true");
    }

    @Test
    void eachEndIsOpenOnlyByItsOwnSetting() throws Exception {
        int port = Jvm.freePort();
        try (Jvm open = DeskServer.start(home, port, OPEN)) {
            List<String> stranger = run(otherHome, Task.SMUGGLE, port, OPEN);
            assertThat(stranger.get(0)).as("%s", open).isEqualTo("bound");
            assertThat(stranger.get(1)).startsWith("java.rmi.ServerException").contains("rejects", "ArrayList");
            assertThat(run(otherHome, Task.CALL, port).get(0))
                    .startsWith("java.rmi.ConnectIOException")
                    .contains("did not prove the secret", OPEN);
            assertThat(run(otherHome, Task.CALL, PORT, OPEN).get(0)).startsWith("java.rmi.ConnectIOException");
        }
    }

    @Test
    void everyCallCanHaveADeadline() throws Exception {
        assertThat(run(home, Task.HANG, PORT, "-Dkarmi.callTimeoutMillis=1000").get(0))
                .contains("1000 ms", "SocketTimeoutException");
    }

    @Test
    void frozenServerIsNoticedOverUdp() throws Exception {
        int port = Jvm.freePort();
        String udp = "-Dkarmi.transport=udp";
        try (Jvm doomed = DeskServer.start(home, port, udp);
                Jvm client =
                        DeskClient.start(home, Task.OUTLIVE, port, udp, VERBOSE, "-Dkarmi.peerTimeoutMillis=2000")) {
            client.await("freeze");
            doomed.freeze();
            List<String> lines = client.finish();
            assertThat(client.errors()).contains("by udp:");
            assertThat(lines.get(0)).isEqualTo("42");
            assertThat(lines.get(1)).startsWith("java.rmi.UnmarshalException").contains("silent for 2000 ms");
        }
    }
}
