package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archives that {@code bin/archives.sh} makes are used where they fit, and never heard of. */
@Tag("slow")
class ClassArchiveTest {
    private static final String ARCHIVES = "archives-" + System.getProperty("java.version");
    private static final Result GREETING = Result.success("Hello, world, from node 0\n");

    private static Path classes;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("archived");
        Programs.jpc(classes, List.of(Command.ROOT.resolve("examples/Hello.java")));
    }

    @ParameterizedTest
    @CsvSource({
        "-Xmx1g, true, true",
        "--add-opens=java.base/java.lang=ALL-UNNAMED, true, true",
        "-Xmx33g, false, true",
        "-Xshare:on, false, true",
        "-XX:FlightRecorderOptions=stackdepth=64, false, true",
        "-XX:ObjectAlignmentInBytes=16, false, false"
    })
    void nodeSharesWhatItsOptionsAllow(String option, boolean runtime, boolean jdk) throws Exception {
        Path log = folder.resolve("loaded");

        assertThat(Command.javaparty("-J" + option, "-J-Xlog:class+load:file=" + log, "-cp", classes, "Hello")
                        .run())
                .isEqualTo(GREETING);

        String loaded = Files.readString(log);
        assertThat(loaded.contains(" jp.internal.node.NodeMain source: shared"))
                .as("shares the runtime; see target/archives.log")
                .isEqualTo(runtime);
        assertThat(loaded.contains(" java.lang.Object source: shared")).isEqualTo(jdk);
    }

    @Test
    void archivesThatDoNotFitAreIgnored() throws Exception {
        Path built = Command.ROOT.resolve("jp-launcher/target");
        Path project = folder.toRealPath();
        Path target = Files.createDirectories(project.resolve("jp-launcher/target"));
        Path bin = Files.createDirectories(project.resolve("bin"));
        for (String name : List.of("javaparty", "common.sh")) {
            Files.copy(Command.ROOT.resolve("bin/" + name), bin.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.copy(built.resolve("jp-launcher.jar"), target.resolve("jp-launcher.jar"));
        Files.createSymbolicLink(target.resolve("lib"), built.resolve("lib"));
        // The label says that they fit, so only the JVM can tell that one is for other jars and the other is none at
        // all.
        Path archives = Files.createDirectories(target.resolve(ARCHIVES));
        Files.createSymbolicLink(archives.resolve("command.jsa"), built.resolve(ARCHIVES + "/node.jsa"));
        Files.write(archives.resolve("node.jsa"), new byte[8192]);
        String label = Files.readString(built.resolve(ARCHIVES + "/made-for"));
        Files.writeString(
                archives.resolve("made-for"), label.replace(built.toRealPath().toString(), target.toString()));

        assertThat(Command.of(bin.resolve("javaparty"), "-cp", classes, "Hello").run())
                .isEqualTo(GREETING);
    }
}
