package systemtests;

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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds projects outside the checkout, as docs/guide/maven.md tells users to. */
@Tag("slow")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@ExtendWith(MavenHome.Published.class)
@Execution(ExecutionMode.CONCURRENT)
class MavenTest {
    private static final List<String> KARMI = List.of(
            "karmi-serial.jar",
            "karmi-transport.jar",
            "karmi-transport-tcp.jar",
            "karmi-transport-shm.jar",
            "karmi-transport-udp.jar",
            "karmi-reference.jar",
            "karmi-access.jar");

    private static final String MAVEN_3_9 = "3.9.11";
    private static final String MAVEN_4 = "4.0.0-rc-6";

    private static MavenHome home;
    private static MavenHome.Maven maven;

    @BeforeAll
    static void findMaven(MavenHome published) {
        home = published;
        maven = home.installed();
    }

    @Test
    void librariesComeWithSourcesAndJavadoc() throws IOException {
        Path group = home.repository.resolve("org/javaparty");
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
        Path project = home.copy(Command.ROOT.resolve("examples/maven"), "my project");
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
        Shop shop = shop("corner shop");
        Path project = shop.root();
        Path extra = Files.writeString(project.resolve("stock/src/main/java/Extra.java"), "remote class Extra {}");

        assertThat(maven.build(project, "package", "-T2"))
                .contains(
                        "[WARNING] " + project.resolve("till/src/added/till/Drawer.java:12") + ": warning: [remote]",
                        "[WARNING] jpc ignores the setting <staleMillis>",
                        "in ledger.BookTest",
                        "in audit.AuditTest");
        shop.assertTillRuns(0);
        shop.assertNamedModulesRun();
        assertThat(project.resolve("stock/target/classes").toFile().list()).contains("Extra.class", "Extra$$Jp.class");
        assertFewDependencies(project);
        assertRmiWorksOnTheModulePath(project.resolve("modular/target"));

        assertThat(maven.build(project, "package", "-DskipTests")).doesNotContain("with jpc");

        // In two builds, so that the second must notice a change that it has not made.
        shop.edit("stock/src/main/java/stock/Label.java", "class", "remote class");
        Files.delete(extra);
        maven.build(project, "package", "-pl", "stock", "-am");
        assertThat(project.resolve("stock/target/classes").toFile().list()).containsExactly("stock");
        assertThat(maven.build(project, "package", "-pl", "till", "-am")).containsOnlyOnce("with jpc");
        shop.assertTillRuns(1);
    }

    @ParameterizedTest
    @CsvSource({MAVEN_3_9 + ", true", MAVEN_4 + ", false"})
    void laterMavensBuildAlike(String version, boolean fork) throws Exception {
        MavenHome.Maven later = home.release(version);
        Shop shop = shop("shop " + version);
        assertThat(later.build(shop.root(), "package", "-Dmdep.skip", "-Dmaven.compiler.fork=" + fork))
                .contains(
                        "[WARNING] " + shop.root().resolve("till/src/added/till/Drawer.java:12")
                                + ": warning: [remote]",
                        "[WARNING] jpc ignores the setting <staleMillis>",
                        "in ledger.BookTest",
                        "in audit.AuditTest");
        shop.assertTillRuns(0);
        shop.assertNamedModulesRun();

        assertThat(later.fail(shop.root().resolve("toolchain"), "compiler:compile"))
                .contains("declares jp-maven-plugin, but compiler:compile would compile it with javac");
    }

    @ParameterizedTest
    @CsvSource({", plugin", ", setting", MAVEN_4 + ", plugin", MAVEN_4 + ", setting"})
    void jpcRunsOnTheToolchain(String version, String profile) throws Exception {
        Shop.Jdk other = Shop.otherJdk();
        MavenHome.Maven chosen = version == null ? maven : home.release(version);
        Shop shop = shop("toolchain " + version + profile);
        Path project = shop.root().resolve("toolchain");
        Path toolchains = Files.writeString(project.resolve("toolchains.xml"), """
                <toolchains>
                  <toolchain>
                    <type>jdk</type>
                    <provides><vendor>other</vendor></provides>
                    <configuration><jdkHome>%s</jdkHome></configuration>
                  </toolchain>
                </toolchains>
                """.formatted(other.home()));

        chosen.build(project, "compile", "-t", toolchains, "-P" + profile);
        shop.assertProbeIsFromJpc("target/classes", other.version());

        if (version == null && profile.equals("setting")) {
            assertThat(chosen.fail(project, "compile", "-t", toolchains, "-Psetting", "-Dwanted=absent"))
                    .contains("No JDK in toolchains.xml matches the jdkToolchain {vendor=absent}");
            chosen.build(project, "compile");
            shop.assertProbeIsFromJpc("target/classes", Runtime.version().feature());
        }
    }

    private static Shop shop(String name) throws IOException {
        return Shop.copy(home, name, "%s/target/%<s-1.jar");
    }

    private static void assertFewDependencies(Path project) {
        assertThat(project.resolve("modular/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(KARMI);
        assertThat(project.resolve("processor/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(karmiAnd("karmi-batch.jar"));
        assertThat(project.resolve("empty/target/dependency").toFile().list())
                .containsExactlyInAnyOrderElementsOf(karmiAnd("jp-runtime.jar"));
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
                .and("--add-modules", "jdk.unsupported")
                .and("-Dkarmi.secretFile=secret", "-Djava.rmi.server.hostname=127.0.0.1")
                .and("-m", "modular/modular.Echo", role, "stub")
                .in(target);
    }

    private static List<String> entries(String library, String classifier) throws IOException {
        try (Stream<Path> files = Files.walk(home.repository.resolve("org/javaparty/" + library));
                ZipFile jar = new ZipFile(files.filter(file -> file.toString().endsWith("-" + classifier + ".jar"))
                        .findFirst()
                        .orElseThrow()
                        .toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
