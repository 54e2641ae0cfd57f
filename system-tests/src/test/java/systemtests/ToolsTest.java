package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other projects' tools and libraries beside remote classes, as docs/reference/commands.md describes them. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ToolsTest {
    private static final Path SOURCES = Path.of("src/test/tools").toAbsolutePath();
    private static final Pattern EXPECTED_LINE = Pattern.compile("// (all|some|none)$");
    private static final Pattern REPORTED_LINE =
            Pattern.compile("<line nr=\"(\\d+)\" mi=\"(\\d+)\" ci=\"(\\d+)\" mb=\"(\\d+)\"");

    @TempDir
    Path folder;

    /** Without a launcher, as under a test runner, and in a job. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void jacocoReportsWhichLinesRan(int nodes) throws Exception {
        Path classes = compile("Covered", ".");
        String agent = "-javaagent:" + libraries("org.jacoco.agent") + "=destfile=counts";
        Command run = nodes == 0
                ? Command.java(agent, "-cp", path(classes, runtime()))
                : Command.job("-np", nodes, "-J" + agent, "-cp", classes);
        assertThat(run.and("Covered").in(folder).run()).isEqualTo(Result.success("13\n1\n1\n"));
        Command.java("-jar", libraries("org.jacoco.cli"), "report", "counts", "--classfiles", classes)
                .and("--xml", "report.xml")
                .in(folder)
                .run()
                .assertSuccess();

        String report = Files.readString(folder.resolve("report.xml"));
        assertThat(reportedLines(report)).containsAllEntriesOf(expectedLines());
        // The handle does not count as a second method, which no line would explain.
        assertThat(report).containsOnlyOnce("<method name=\"untested\"");
    }

    private static Map<Integer, String> expectedLines() throws IOException {
        Map<Integer, String> expected = new TreeMap<>();
        List<String> lines = Files.readAllLines(SOURCES.resolve("Covered.java"));
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = EXPECTED_LINE.matcher(lines.get(i));
            if (comment.find()) {
                expected.put(i + 1, comment.group(1));
            }
        }
        assertThat(expected).containsValues("all", "some", "none");
        return expected;
    }

    private static Map<Integer, String> reportedLines(String report) {
        Map<Integer, String> reported = new TreeMap<>();
        for (Matcher line = REPORTED_LINE.matcher(report); line.find(); ) {
            boolean whole = line.group(2).equals("0") && line.group(4).equals("0");
            reported.put(Integer.valueOf(line.group(1)), line.group(3).equals("0") ? "none" : whole ? "all" : "some");
        }
        return reported;
    }

    @Test
    void mockitoSeesCallsFromOutside() throws Exception {
        String mockito = libraries("mockito-core", "byte-buddy", "objenesis");
        String classPath = path(compile("Spied", mockito), mockito, runtime());
        Command run = Command.java("-Xshare:off", "-javaagent:" + libraries("mockito-core"), "-cp", classPath, "Spied");
        assertThat(run.run().out()).isEqualTo("""
                mock: 3 0
                real method: 20
                stub: 5
                own call: 11
                """);
    }

    @Test
    void aspectjAdvisesHandlesOrBodies() throws Exception {
        String weaver = libraries("aspectjweaver");
        Path classes = compile("Advised", weaver);
        Files.writeString(Files.createDirectory(classes.resolve("META-INF")).resolve("aop.xml"), """
                <aspectj>
                  <aspects><aspect name="Advised$Tracing"/></aspects>
                  <weaver><include within="Advised*"/><include within="Advised*..*"/></weaver>
                </aspectj>
                """);
        Command job = Command.job("-np", 2, "-J-javaagent:" + weaver, "-cp", classes, "Advised");
        assertThat(job.run().out()).isEqualTo("""
                handle of total on node 0
                body of total on node 1
                body of price on node 1
                21
                """);
    }

    @Test
    void programGetsItsOwnLibraries() throws Exception {
        String own = libraries("asm", "lz4");
        Command job = Command.job("-np", 2, "--transport", "tcp", "-Dkarmi.compression=on")
                .and("-cp", path(compile("OwnLibraries", own), own), "OwnLibraries");
        assertThat(job.run()).isEqualTo(Result.success("100000\nasm-5.2.jar lz4-1.3.0.jar none none none\n"));
    }

    @Test
    void processorGetsItsOwnLibraries() throws Exception {
        String asm = libraries("asm");
        Command jpc = Command.jpc("-processorpath", path(compile("AsmReporter", asm), asm), "-processor", "AsmReporter")
                .and("-d", folder.resolve("processed"), SOURCES.resolve("Covered.java"));
        assertThat(jpc.run().assertSuccess().out()).endsWith("/asm-5.2.jar\n");
    }

    private Path compile(String program, String classPath) throws Exception {
        Path classes = folder.resolve("classes");
        Command.jpc("-g", "-cp", classPath, "-d", classes, SOURCES.resolve(program + ".java"))
                .run()
                .assertSuccess();
        return classes;
    }

    private static String runtime() throws Exception {
        return Command.javaparty("--print-classpath").run().out().strip();
    }

    private static String path(Object... entries) {
        return String.join(
                File.pathSeparator, Stream.of(entries).map(Object::toString).toList());
    }

    /** The class path of the jars, from this module's POM, whose names start so. */
    private static String libraries(String... names) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> jars = Files.list(Path.of("target/libraries").toAbsolutePath())) {
            jars.filter(jar -> Stream.of(names)
                            .anyMatch(name -> jar.getFileName().toString().startsWith(name + "-")))
                    .forEach(found::add);
        }
        assertThat(found).hasSizeGreaterThanOrEqualTo(names.length);
        return path(found.toArray());
    }
}
