package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code make install} and {@code make dist}, from a copy of the built checkout that is then deleted. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class InstallTest {
    private static final String GREETINGS = "Hello, world, from node 0\nHello, world, from node 1\n";

    @TempDir
    static Path shared;

    private static Path prefix;
    private static Path archive;

    @TempDir
    Path folder;

    @BeforeAll
    @Timeout(480)
    static void installAndPack() throws Exception {
        Path checkout = Files.createDirectory(shared.resolve("a checkout"));
        // Maven and other tests are at work in the folders that are left out.
        String parts = "Makefile README.md bin docs examples packaging karmi-agent/target/karmi-agent.jar";
        for (String module : List.of("jp-compiler", "jp-launcher", "cluster-bench/network-bench")) {
            parts += " %1$s/target/%2$s.jar %1$s/target/lib"
                    .formatted(module, Path.of(module).getFileName());
        }
        if (Files.exists(Command.ROOT.resolve("mpi/mpi.jar"))) {
            parts += " mpi karmi-transport-mpi/bindings.sh karmi-transport-mpi/target/karmi-transport-mpi.jar";
        }
        shell("cd \"$1\"; tar -c $3 | tar -x -C \"$2\"", Command.ROOT, checkout, parts);
        prefix = shared.toRealPath().resolve("my tools");
        make(checkout, "install", "PREFIX=" + prefix).assertSuccess();
        String packed = make(checkout, "dist").assertSuccess().out().strip();
        archive = Files.move(checkout.resolve(packed), shared.resolve("packed.tar.gz"));
        shell("rm -r \"$1\"", checkout);
    }

    /** Without building, since Maven is running. */
    private static Result make(Path checkout, Object... words) throws Exception {
        try (Running make = Command.of("make", "-s", "-o", "build", "-C", checkout)
                .and(words)
                .with("MAKEFLAGS", "")
                .start()) {
            // It runs several jobs for the class-data archives, beside other tests' builds.
            return make.awaitEnd(Duration.ofMinutes(4));
        }
    }

    private static String shell(String script, Object... words) throws Exception {
        return Command.of("sh", "-ec", script, "sh")
                .and(words)
                .run()
                .assertSuccess()
                .out();
    }

    private static List<String> filesIn(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(file -> !Files.isDirectory(file))
                    .map(file -> top.relativize(file).toString())
                    .toList();
        }
    }

    private static void assertGreets(Result result) {
        assertThat(result.assertSuccess().out().lines())
                .containsExactlyInAnyOrderElementsOf(GREETINGS.lines().toList());
    }

    /** Runs the copy's own example, and tells whether the nodes had their class-data archive. */
    private boolean greetsFromArchive(Path javaparty, Path home) throws Exception {
        assertGreets(Command.of(javaparty, "-np", 2, "-J-Xlog:class+load:file=loaded::filecount=0")
                .and(home.resolve("examples/Hello.java"))
                .in(folder)
                .run());
        String loaded = Files.readString(folder.resolve("loaded"));
        assertThat(loaded).contains(" java.lang.Object source: shared");
        // From a path with a space, JDK 17 archives only classes of its own. Its own archive lacks this one.
        return loaded.contains(" java.net.Socket source: shared");
    }

    @Test
    void installedCopyWorksThroughALinkWithItsArchives() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("jp"), prefix.resolve("bin/javaparty"));
        assertThat(greetsFromArchive(link, prefix.resolve("lib/javaparty"))).isTrue();
    }

    @Test
    void nodesFindTheirAgent() throws Exception {
        UnwovenCodeTest.assertSharesDefaults(
                Command.of(prefix.resolve("bin/javaparty"), "-np", 3).in(folder));
    }

    @Test
    void plainRmiProgramsGetTheLibrariesAndTheAgent() throws Exception {
        String libraries = Command.of(prefix.resolve("bin/javaparty"), "--print-classpath")
                .run()
                .assertSuccess()
                .out()
                .strip();
        Programs.javac(folder, List.of(Path.of("src/test/rmi/Ring.java")), libraries);
        String agent = "-javaagent:" + prefix.resolve("lib/javaparty/lib/karmi-agent.jar");
        for (List<String> way : List.of(List.of("-cp", libraries + ":."), List.of(agent))) {
            Command java = Command.java("-Duser.home=" + folder).and(way.toArray());
            assertThat(java.and("Ring").in(folder).run().assertSuccess().out()).contains("0 on ");
        }
    }

    @Test
    void readOnlyCopyRunsOnHostsAndOverMpi() throws Exception {
        Testbed.requireBindings();
        try (Testbed testbed = new Testbed("installed", "mpirun")) {
            testbed.command(folder, "mount", "--bind", "-o", "ro", prefix, prefix)
                    .run()
                    .assertSuccess();
            Path javaparty = prefix.resolve("bin/javaparty");
            Path hello = prefix.resolve("lib/javaparty/examples/Hello.java");
            testbed.command(folder, prefix.resolve("bin/jpc"), "-d", ".", hello)
                    .run()
                    .assertSuccess();
            assertGreets(testbed.command(folder, javaparty, "--host", "alpha,beta", "--transport", "mpi", "Hello")
                    .run());
            assertGreets(testbed.command(folder, "mpirun", "-x", "JAVA_HOME", "--bind-to", "none", "--host")
                    .and("alpha,beta", javaparty, "Hello")
                    .run());
        }
    }

    @Test
    void unpackedCopyCanMoveAndGetArchives() throws Exception {
        shell("cd \"$1\"; tar -x -f \"$2\"; mv javaparty-* 'moved here'", folder, archive);
        Path home = folder.resolve("moved here");
        assertThat(filesIn(home))
                .contains("docs/guide/install.md", "lib/karmi-agent.jar", "share/zsh/site-functions/_javaparty")
                .contains("third-party/ASM.txt")
                .noneMatch(file -> file.endsWith("/mpi.jar") || file.contains("libmpi") || file.endsWith(".jsa"));

        Command.of(home.resolve("bin/archives.sh")).run().assertSuccess();
        assertThat(greetsFromArchive(home.resolve("bin/javaparty"), home)).isTrue();

        Path again = Files.move(home, folder.resolve("and again"));
        assertThat(greetsFromArchive(again.resolve("bin/javaparty"), again)).isFalse();
        Command.of(again.resolve("bin/javaparty"), "--transport", "mpi", "Hello")
                .run()
                .assertOneLine(1, Files.exists(again.resolve("lib/mpi-bindings.sh")) ? "mpi-bindings.sh" : "make mpi");
    }

    @Test
    void everyJarOfAnotherProjectComesWithItsLicence() throws Exception {
        Path home = prefix.resolve("lib/javaparty");
        Page list = Page.read(home.resolve("third-party/README.md"));
        List<String> jars = filesIn(home.resolve("lib")).stream()
                .map(file -> Path.of(file).getFileName().toString())
                .filter(name -> name.endsWith(".jar") && !name.matches("(jp|karmi|network)-.*"))
                .toList();
        assertThat(Files.readString(list.file())).contains(jars);
        assertThat(list.links())
                .isNotEmpty()
                .allSatisfy(link -> assertThat(list.file().resolveSibling(link)).isNotEmptyFile());
    }

    @Test
    void reinstallingAndUninstallingTouchOnlyWhatWasInstalled() throws Exception {
        Object[] place = {"DESTDIR=" + folder, "PREFIX=/opt/j p"};
        Path top = folder.resolve("opt/j p");
        Path home = top.resolve("lib/javaparty");
        make(Command.ROOT, "install", place[0], place[1]).assertSuccess();
        Path stale = Files.createFile(home.resolve("lib/jp-launcher/lib/of-the-last-release.jar"));
        shell("echo \"$1\" >>\"$2\"", top.relativize(stale), home.resolve("installed-files"));
        List<String> mine = List.of("bin/mine", "lib/javaparty/examples/Mine.java");
        for (String file : mine) {
            Files.createFile(top.resolve(file));
        }

        make(Command.ROOT, "install", place[0], place[1]).assertSuccess();
        assertThat(stale).doesNotExist();
        assertThat(filesIn(top)).containsAll(mine).contains("share/bash-completion/completions/jpc");
        Command.of(top.resolve("bin/jpc"), "--version").run().assertSuccess();

        make(Command.ROOT, "uninstall", place[0], place[1]).assertSuccess();
        assertThat(filesIn(top)).containsExactlyInAnyOrderElementsOf(mine);
    }

    @Test
    void anotherProgramOfTheSameNameIsNotReplaced() throws Exception {
        Path other =
                Files.writeString(Files.createDirectory(folder.resolve("bin")).resolve("jpc"), "another");

        Result result = make(Command.ROOT, "install", "PREFIX=" + folder);

        assertThat(result.err()).contains(other + " is there already");
        assertThat(result.status()).isNotZero();
        assertThat(filesIn(folder)).containsExactly("bin/jpc");
        assertThat(other).hasContent("another");
    }
}
