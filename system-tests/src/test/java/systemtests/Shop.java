package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A copy of the project of several modules in {@code src/test/maven}, which Maven and Gradle must build alike.
 *
 * @param jar where the build leaves the jar of the module {@code %s}
 */
record Shop(Path root, String jar) {
    /** Class files give the feature version of their Java plus this. */
    private static final int CLASS_VERSION_OFFSET = 44;

    record Jdk(Path home, int version) {}

    static Shop copy(MavenHome maven, String name, String jar) throws IOException {
        Path root = maven.copy(Command.ROOT.resolve("system-tests/src/test/maven"), name);
        Path drawer = root.resolve("till/src/added/till/Drawer.java");
        Files.writeString(drawer, Files.readString(drawer).replace("pounds", "\u00a3"), ISO_8859_1);
        return new Shop(root, jar);
    }

    void edit(String file, String text, String replacement) throws IOException {
        String before = Files.readString(root.resolve(file));
        assertThat(before).contains(text);
        Files.writeString(root.resolve(file), before.replace(text, replacement));
    }

    void assertTillRuns(int nodeOfLabel) throws Exception {
        assertThat(Command.job("-np", 2, "-cp", jars("stock", "till"), "till.Main")
                        .in(root)
                        .run())
                .isEqualTo(Result.success("Corner shop: 7 for 5 \u00a3\narticle\nlabel on node " + nodeOfLabel + "\n"));
    }

    void assertNamedModulesRun() throws Exception {
        assertThat(Command.job("-np", 2, "--module-path", jars("ledger", "audit"), "-m", "audit/audit.Main")
                        .in(root)
                        .run())
                .isEqualTo(Result.success("5 in ledger on node 1\n"));
    }

    void assertProbeIsFromJpc(String classes, int javaVersion) throws IOException {
        Path folder = root.resolve("toolchain").resolve(classes).resolve("probe");
        assertThat(folder.resolve("Probe$$Jp.class")).exists();
        assertThat(Files.readAllBytes(folder.resolve("Probe.class"))[7] - CLASS_VERSION_OFFSET)
                .isEqualTo(javaVersion);
    }

    /** One of another version than the tests' own, to serve as a toolchain. Like {@code .ci/run}, this does not insist on it. */
    static Jdk otherJdk() throws IOException {
        Optional<Jdk> found = Optional.empty();
        try (Stream<Path> homes = Files.list(Command.JDK.resolveSibling(""))) {
            for (Path home :
                    homes.filter(jdk -> Files.exists(jdk.resolve("bin/javac"))).toList()) {
                Matcher release =
                        Pattern.compile("JAVA_VERSION=\"(\\d+)").matcher(Files.readString(home.resolve("release")));
                int version = release.find() ? Integer.parseInt(release.group(1)) : 0;
                if (version >= 17 && version != Runtime.version().feature()) {
                    found = Optional.of(new Jdk(home, version));
                }
            }
        }
        assumeTrue(found.isPresent(), "no JDK of another version is installed beside " + Command.JDK);
        return found.get();
    }

    private String jars(String first, String second) {
        return jar.formatted(first) + File.pathSeparator + jar.formatted(second);
    }
}
