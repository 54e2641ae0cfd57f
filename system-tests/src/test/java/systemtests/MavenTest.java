package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Builds projects outside the checkout, as docs/maven.md tells users to. */
@Tag("slow")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class MavenTest {
    private static final List<String> KARMI = List.of(
            "asm.jar",
            "lz4-java.jar",
            "karmi-serial.jar",
            "karmi-transport.jar",
            "karmi-transport-tcp.jar",
            "karmi-transport-shm.jar",
            "karmi-transport-udp.jar",
            "karmi-reference.jar",
            "karmi-access.jar");

    @TempDir
    static Path folder;

    private static MavenHome maven;

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    static void publish() throws Exception {
        maven = new MavenHome(folder);
        maven.publish();
    }

    /** JUnit would warn of each link in it. */
    @AfterAll
    static void removeRepository() throws Exception {
        Command.of("rm", "-rf", folder.resolve("repository")).run().assertSuccess();
    }

    @Test
    void librariesComeWithSourcesAndJavadoc() throws IOException {
        Path group = maven.repository.resolve("org/javaparty");
        assertThat(group.toFile().list()).doesNotContain("cluster-bench", "system-tests");
        for (String library : List.of("karmi-serial", "karmi-transport", "karmi-transport-tcp", "karmi-batch")) {
            assertThat(entries(library, "sources")).anyMatch(name -> name.endsWith(".java"));
            assertThat(entries(library, "javadoc")).contains("index.html").noneMatch(name -> name.contains("internal"));
        }
        assertThat(entries("karmi-access", "javadoc")).contains("karmi/rmi/Naming.html");
        assertThat(entries("jp-runtime", "sources")).contains("jp/lang/Async.java");
        assertThat(entries("jp-runtime", "javadoc"))
                .contains("jp/lang/Async.html", "jp/sync/RemoteQueue.html")
                .noneMatch(name -> name.contains("internal"));
    }

    @Test
    void sampleIsBuiltTestedAndRun() throws Exception {
        Path project = maven.copy(Command.ROOT.resolve("examples/maven"), "my project");
        assertThat(maven.build(project, "package"))
                .contains("Tests run: 6, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]", "[ERROR]");
        assertThat(Command.javaparty("-np", 2, "-jar", project.resolve("target/collatz-1.0.jar"))
                        .run())
                .isEqualTo(Result.success("""
                        node 0 takes [0] of 2
                        node 1 takes [1] of 2
                        837799 takes 524 steps, the most of 2 searches.
                        """));

        // Surefire's own JVM ends with System.exit, which would hide a thread that stays.
        Path classes = project.resolve("target/classes");
        String libraries = Command.javaparty("--print-classpath").run().out().strip();
        assertThat(Command.java("-cp", classes + File.pathSeparator + libraries, "collatz.Main", 100)
                        .run()
                        .assertSuccess()
                        .out())
                .contains("97 takes 118 steps");

        Path broken = Files.writeString(project.resolve("src/main/java/Broken.java"), "\nremote record Broken() {}\n");
        assertThat(maven.build(project, "test-compile", "-Dmaven.main.skip", "-Dmaven.test.skip"))
                .contains("Not compiling main sources", "Not compiling test sources");
        assertThat(maven.fail(project, "compile"))
                .contains("[ERROR] " + broken + ":2: error: ", "[ERROR] remote record Broken() {}");
    }

    @Test
    void modulesAreBuiltAndRebuilt() throws Exception {
        Path project = maven.copy(Command.ROOT.resolve("system-tests/src/test/maven"), "corner shop");
        Path drawer = project.resolve("till/src/added/till/Drawer.java");
        Files.writeString(drawer, Files.readString(drawer).replace("pounds", "\u00a3"), ISO_8859_1);
        Path extra = Files.writeString(project.resolve("stock/src/main/java/Extra.java"), "remote class Extra {}");

        assertThat(maven.build(project, "package", "-T2"))
                .contains(
                        "[WARNING] " + project.resolve("till/src/added/till/Drawer.java:12") + ": warning: [remote]",
                        "[WARNING] jpc ignores the setting <fork>");
        assertThat(runTill(project))
                .isEqualTo(Result.success("Corner shop: 7 for 5 \u00a3\narticle\nlabel on node 0\n"));
        assertThat(project.resolve("stock/target/classes").toFile().list()).contains("Extra.class", "Extra$$Jp.class");
        assertFewDependencies(project);
        assertRmiWorksOnTheModulePath(project.resolve("modular/target"));

        assertThat(maven.build(project, "package")).doesNotContain("with jpc");

        // In two builds, so that the second must notice a change that it has not made.
        Path label = project.resolve("stock/src/main/java/stock/Label.java");
        Files.writeString(label, Files.readString(label).replace("class", "remote class"));
        Files.delete(extra);
        maven.build(project, "package", "-pl", "stock", "-am");
        assertThat(project.resolve("stock/target/classes").toFile().list()).containsExactly("stock");
        assertThat(maven.build(project, "package", "-pl", "till", "-am")).containsOnlyOnce("with jpc");
        assertThat(runTill(project).out()).endsWith("label on node 1\n");
    }

    private static Result runTill(Path project) throws Exception {
        String path = "stock/target/stock-1.jar" + File.pathSeparator + "till/target/till-1.jar";
        return Command.job("-np", 2, "-cp", path, "till.Main").in(project).run();
    }

    private static void assertFewDependencies(Path project) {
        assertThat(project.resolve("modular/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(KARMI);
        assertThat(project.resolve("processor/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(karmiAnd("karmi-batch.jar"));
        assertThat(project.resolve("empty/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(karmiAnd("jp-runtime.jar", "asm-tree.jar", "asm-analysis.jar"));
    }

    private static List<String> karmiAnd(String... jars) {
        return Stream.concat(KARMI.stream(), Stream.of(jars)).toList();
    }

    private static void assertRmiWorksOnTheModulePath(Path target) throws Exception {
        try (Running server = echo(target, "serve").start()) {
            server.awaitOutput("serving");
            assertThat(echo(target, "call").run().assertSuccess().out()).isEqualTo("hello from module karmi.access\n");
            server.finish().assertSuccess();
        }
    }

    private static Command echo(Path target, String role) {
        return Command.java("-p", "modular-1.jar" + File.pathSeparator + "dependency")
                .and("--add-modules", "org.objectweb.asm,jdk.unsupported")
                .and("-Dkarmi.secretFile=secret", "-Djava.rmi.server.hostname=127.0.0.1")
                .and("-m", "modular/modular.Echo", role, "stub")
                .in(target);
    }

    private static List<String> entries(String library, String classifier) throws IOException {
        try (Stream<Path> files = Files.walk(maven.repository.resolve("org/javaparty/" + library));
                ZipFile jar = new ZipFile(files.filter(file -> file.toString().endsWith("-" + classifier + ".jar"))
                        .findFirst()
                        .orElseThrow()
                        .toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
