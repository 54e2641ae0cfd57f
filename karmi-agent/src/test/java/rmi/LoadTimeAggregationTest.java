package rmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent and its command aggregate, leave alone and refuse. The system tests count the round trips. */
class LoadTimeAggregationTest {
    private static final Path JAR = Path.of("target/karmi-agent.jar").toAbsolutePath();
    private static final String EXPLAIN = "-Dkarmi.explainAggregation=true";

    /** Neither caller names {@code java.rmi}. {@code Late} is loaded after many other classes, and by a loader of the program's. */
    private static final String PROGRAM = """
            import java.nio.file.*;
            public class Main {
                public static void main(String[] args) throws Exception {
                    System.out.println(pair(new Local()));
                    for (int i = 0; i < 40; i++) {
                        new Loader("Gone", false).define();
                    }
                    new Loader("Late", false).define().getMethods();
                    new Loader("Late", true).define().getMethods();
                }
                static int pair(Counter c) throws Exception { return c.next() + c.next(); }
                static int lacksClass(Counter c) throws Exception { return c.next() + Missing.size() + c.next(); }
            }
            class Late { static int pair(Counter c) throws Exception { return c.next() + c.next(); } }
            interface Counter extends Base { int next() throws Exception; }
            interface Base extends java.rmi.Remote {}
            class Local implements Counter { int count; public int next() { return ++count; } }
            class Missing { static int size() { return 1; } }
            class Gone {}
            class Loader extends ClassLoader {
                final String name;
                final boolean changes;
                Loader(String name, boolean changes) { this.name = name; this.changes = changes; }
                Class<?> define() throws Exception {
                    byte[] bytes = getResourceAsStream(name + ".class").readAllBytes();
                    bytes[7] -= changes ? 1 : 0;
                    return defineClass(name, bytes, 0, bytes.length);
                }
            }
            """;

    @TempDir
    Path home;

    @BeforeEach
    void compile() throws IOException {
        Path source = Files.writeString(home.resolve("Main.java"), PROGRAM);
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, source.toString()))
                .isZero();
        Files.delete(home.resolve("Missing.class"));
    }

    @Test
    void doubtLeavesAMethodOrClassAsItWas() throws Exception {
        assertThat(java(0, "-javaagent:" + JAR, EXPLAIN, "-cp", ".", "Main").lines())
                .containsExactly(
                        "karmi: Main.java:11: 2 calls travel together: Counter.next (line 11), Counter.next (line 11)",
                        "  the run ends because line 11 leaves the method",
                        "karmi: Main.lacksClass is not aggregated: there is no class file of Missing",
                        "3",
                        "karmi: Main.java:14: 2 calls travel together: Counter.next (line 14), Counter.next (line 14)",
                        "  the run ends because line 14 leaves the method",
                        "karmi: Late is not aggregated: it differs from its class file, perhaps because of another agent");
    }

    @Test
    @Tag("slow")
    void settingsAreChecked() throws Exception {
        assertThat(java(0, "-javaagent:" + JAR, EXPLAIN, "-Dkarmi.aggregate=false", "-cp", ".", "Main"))
                .isEqualTo("3\n");
        assertThat(java(2, "-javaagent:" + JAR, "-Dkarmi.aggregate=no", "-cp", ".", "Main"))
                .isEqualTo("karmi: -Dkarmi.aggregate needs true or false, not 'no'\n");
    }

    @Test
    @Tag("slow")
    void jarNeedsTheLibrariesWithItsInterfaces() throws Exception {
        zip("in.jar", "Late.class", Files.readAllBytes(home.resolve("Late.class")));
        assertThat(java(0, EXPLAIN, "-jar", JAR, "in.jar", "out.jar")).isEmpty();
        assertThat(java(0, EXPLAIN, "-jar", JAR, "-cp", ".", "in.jar", "out.jar"))
                .contains("2 calls travel together");
        assertThat(java(0, EXPLAIN, "-jar", JAR, "-cp", ".", "out.jar", "again.jar"))
                .isEqualTo("karmi: Late.pair is not aggregated: it has been aggregated already\n");
    }

    @Test
    @Tag("slow")
    void badJarIsRefusedAndTheOutputStays() throws Exception {
        zip("signed.jar", "META-INF/KEY.SF", new byte[0]);
        Path out = Files.writeString(home.resolve("out.jar"), "earlier");
        Map<String, String> reasons = Map.of(
                "signed.jar out.jar", "signed.jar is signed",
                "Main.java out.jar", "it is no jar",
                "none.jar out.jar", "There is no file none.jar",
                "out.jar ./out.jar", "must be another file",
                "-cp lib/* signed.jar out.jar", "There is no library lib/*",
                "signed.jar", "usage:");
        for (Map.Entry<String, String> bad : reasons.entrySet()) {
            Object[] words = Stream.concat(
                            Stream.of("-jar", JAR), Stream.of(bad.getKey().split(" ")))
                    .toArray();
            assertThat(java(2, words)).hasLineCount(1).contains(bad.getValue());
        }
        assertThat(out).hasContent("earlier");
        assertThat(home).isDirectoryNotContaining("glob:**.part");
    }

    private void zip(String name, String entry, byte[] content) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(home.resolve(name)))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(content);
        }
    }

    private String java(int status, Object... words) throws Exception {
        AgentTest.Outcome outcome =
                AgentTest.java(home, Stream.of(words).map(String::valueOf).toArray(String[]::new));
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(status);
        return outcome.lines().stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
