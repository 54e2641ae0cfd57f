package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Builds projects outside the checkout, as docs/guide/gradle.md tells users to. One after another, they share a daemon. */
@Tag("slow")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@ExtendWith(MavenHome.Published.class)
@Execution(ExecutionMode.SAME_THREAD)
class GradleTest {
    private static final Path SAMPLE = Command.ROOT.resolve("examples/gradle");

    private static MavenHome maven;
    private static @Nullable Path gradle;

    @BeforeAll
    static void findGradle(MavenHome published) {
        maven = published;
        gradle = Testbed.tool("gradle").resolve("bin/gradle");
    }

    /** That reaches only the daemons of the tests' own Gradle home. */
    @AfterAll
    static void stopDaemon() throws Exception {
        if (gradle != null) {
            build(maven.folder, "--stop");
        }
    }

    @Test
    void sampleIsBuiltTestedAndRun() throws Exception {
        Path project = maven.copy(SAMPLE, "my gradle project");
        assertThat(build(project, "build", "--build-cache")).doesNotContainIgnoringCase("warning");
        assertThat(project.resolve("build/test-results/test/TEST-primes.CounterTest.xml"))
                .content()
                .contains("tests=\"2\" skipped=\"0\" failures=\"0\" errors=\"0\"");
        assertThat(Command.job("-np", 2, "-jar", project.resolve("build/libs/primes.jar"))
                        .run())
                .isEqualTo(Result.success("node 0 takes 0 to 50000\nnode 1 takes 50000 to 100000\n9592 primes\n"));

        assertThat(build(project, "build", "--build-cache"))
                .contains("Reusing configuration cache", ":compileJava UP-TO-DATE", ":compileTestJava UP-TO-DATE");
        assertThat(build(project, "clean", "classes", "--build-cache")).contains(":compileJava FROM-CACHE");

        Path broken = Files.writeString(project.resolve("src/main/java/Broken.java"), "\nremote record Broken() {}\n");
        assertThat(fail(project, "classes")).contains(broken + ":2: error: ", "remote record Broken() {}");
        Files.delete(project.resolve("gradle.properties"));
        assertThat(fail(project, "classes")).contains("Set javapartyVersion in gradle.properties");
    }

    @Test
    void projectsAreBuiltAndRebuilt() throws Exception {
        Shop shop = shop("gradle shop");
        Path extra = Files.writeString(shop.root().resolve("stock/src/main/java/Extra.java"), "remote class Extra {}");
        Path classes = shop.root().resolve("stock/build/classes/java/main");

        assertThat(build(shop.root(), ":till:jar", ":stock:jar"))
                .contains(shop.root().resolve("till/src/added/till/Drawer.java:12") + ": warning: [remote]");
        shop.assertTillRuns(0);
        assertThat(classes.toFile().list()).contains("Extra.class", "Extra$$Jp.class");

        // For javac, no signature has changed.
        shop.edit("stock/src/main/java/stock/Shelf.java", "counts[article]", "counts[article % 2]");
        assertThat(build(shop.root(), ":till:classes")).contains("> Task :till:compileJava\n");

        shop.edit("stock/src/main/java/stock/Label.java", "class", "remote class");
        Files.delete(extra);
        build(shop.root(), ":till:jar", ":stock:jar");
        assertThat(classes.toFile().list()).containsExactly("stock");
        shop.assertTillRuns(1);
    }

    @Test
    void namedModulesAreBuiltTestedAndRun() throws Exception {
        Shop shop = shop("gradle modules");
        build(shop.root(), ":ledger:build", ":audit:jar");
        assertThat(shop.root().resolve("ledger/build/test-results/test/TEST-ledger.BookTest.xml"))
                .exists();
        shop.assertNamedModulesRun();
    }

    @Test
    void jpcRunsOnTheToolchain() throws Exception {
        Shop.Jdk other = Shop.otherJdk();
        Shop shop = shop("gradle toolchain");
        build(
                shop.root(),
                ":toolchain:classes",
                "-Pjdk=" + other.version(),
                "-Dorg.gradle.java.installations.paths=" + other.home());
        shop.assertProbeIsFromJpc("build/classes/java/main", other.version());
    }

    private static Shop shop(String name) throws IOException {
        Shop shop = Shop.copy(maven, name, "%s/build/libs/%<s.jar");
        Path scripts = Path.of("src/test/gradle");
        for (Path file : List.of(
                scripts.resolve("settings.gradle"),
                scripts.resolve("build.gradle"),
                SAMPLE.resolve("gradle.properties"),
                SAMPLE.resolve("gradle/javaparty.gradle"))) {
            Files.copy(file, shop.root().resolve(file.getFileName()));
        }
        return shop;
    }

    private static String build(Path project, Object... words) throws Exception {
        return run(0, project, words);
    }

    private static String fail(Path project, Object... words) throws Exception {
        return run(1, project, words);
    }

    private static String run(int status, Path project, Object... words) throws Exception {
        Command command = Command.of(gradle, "--console=plain", "--warning-mode=fail", "--configuration-cache")
                .and("-Dmaven.repo.local=" + maven.repository)
                .and("-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx768m")
                .and("-Dorg.gradle.daemon.idletimeout=" + Duration.ofMinutes(3).toMillis())
                .and("-Dorg.gradle.java.installations.auto-download=false")
                .and(words)
                .with("GRADLE_USER_HOME", maven.folder.resolve("gradle-home"))
                .with("GRADLE_OPTS", "-XX:TieredStopAtLevel=1");
        try (Running running = command.in(project).merged().start()) {
            Result result = running.awaitEnd(Duration.ofMinutes(10));
            assertThat(result.status()).as(result.out()).isEqualTo(status);
            return result.out();
        }
    }
}
