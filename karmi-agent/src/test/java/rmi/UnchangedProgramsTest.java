package rmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.NotBoundException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The programs in {@code src/test/programs} print the same under the agent as on the JDK, which vouches for the texts. */
@Timeout(150)
class UnchangedProgramsTest {
    private static final Path PROGRAMS = Path.of("src/test/programs");
    private static final String AGENT =
            "-javaagent:" + Path.of("target/karmi-agent.jar").toAbsolutePath();

    private static Side jdk;

    @TempDir
    Path home;

    @BeforeAll
    static void compile(@TempDir Path classes) throws IOException {
        compile(PROGRAMS, Side.PROGRAMS, classes);
        jdk = new Side(classes, List.of());
    }

    private static void compile(Path sources, Path more, Path classes) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xlint:-removal", "-cp", Jvm.classPath()));
        arguments.addAll(List.of("-sourcepath", sources + File.pathSeparator + more, "-d", classes.toString()));
        try (Stream<Path> files = Files.list(sources)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    @Test
    void oneJvmUnderTheAgent() throws Exception {
        runAlone(jdk.with(AGENT, "-Ddeployed.unloads=true"));
        assertThat(home.resolve(".karmi-secret"))
                .as("the secret, which only KaRMI makes")
                .isNotEmptyFile();
    }

    @Test
    @Tag("slow")
    void oneJvmOnTheJdk() throws Exception {
        runAlone(jdk);
    }

    private void runAlone(Side side) throws Exception {
        List<String> ports =
                Stream.generate(() -> String.valueOf(Jvm.freePort())).limit(6).toList();
        Side set = side.with(
                "-Dsun.rmi.transport.tcp.handshakeTimeout=3000",
                "-Dsun.rmi.server.suppressStackTraces=true",
                "-Dsun.rmi.registry.registryFilter=Registries$Allowed;!Registries$Denied");
        try (Jvm jvm = set.start(home, "Alone", ports)) {
            assertPrinted(jvm, "Alone.txt");
        }
    }

    @Test
    @Tag("slow")
    void quartzSpringAndJmx(@TempDir Path serverClasses) throws Exception {
        compile(PROGRAMS.resolve("server"), PROGRAMS, serverClasses);
        Files.copy(jdk.classes().resolve("Doubling.class"), serverClasses.resolve("Doubling.class"));
        for (List<String> options : List.of(List.<String>of(), List.of(AGENT))) {
            int port = Jvm.freePort();
            List<String> arguments = List.of(String.valueOf(port));
            try (Jvm server = new Side(serverClasses, options).start(home, "LibraryServer", arguments)) {
                server.await("ready");
                try (Jvm client = new Side(jdk.classes(), options).start(home, "LibraryClient", arguments)) {
                    assertPrinted(client, "LibraryClient.txt");
                }
                if (!options.isEmpty()) {
                    Registry withoutSecret = LocateRegistry.getRegistry("127.0.0.1", port);
                    assertThat(withoutSecret.list()).containsExactly("jmx");
                    assertThatThrownBy(() -> withoutSecret.lookup("greeting")).isInstanceOf(NotBoundException.class);
                }
                assertThat(server.finish()).isEmpty();
            }
        }
    }

    private static void assertPrinted(Jvm jvm, String expected) throws Exception {
        assertThat(jvm.finish())
                .as(jvm::errors)
                .containsExactlyElementsOf(Files.readAllLines(PROGRAMS.resolve(expected)));
    }

    @Test
    @Tag("slow")
    @EnabledForJreRange(max = JRE.JAVA_17)
    void securityManagerIsToldWhatToGrant() throws Exception {
        String grant = "grant { permission java.security.AllPermission; };";
        try (Jvm refused = jdk.with(AGENT).start(home, "Guarded", List.of())) {
            assertThat(refused.finish()).singleElement().asString().contains(grant);
        }
        String policy = "-Djava.security.policy=" + Files.writeString(home.resolve("policy"), grant);
        try (Jvm allowed = jdk.with(AGENT, policy).start(home, "Guarded", List.of())) {
            assertThat(allowed.finish()).containsExactly("called");
        }
    }
}
