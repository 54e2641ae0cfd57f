package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each program under {@code src/test/programs} on 3 nodes, and in the slow run on 1 and 2 as well. It must print its
 * {@code .out} file, and nothing on standard error. Its one argument is the node count.
 *
 * <p>The programs in {@code shared-jobs.txt} share their jobs. Of the others, only those for a newer JDK run every day. {@code -Dprograms=REGEX} picks
 * some programs by their path, and gives each jobs of its own.
 *
 * <p>A program is {@code Name.java}, or a folder {@code Name} of sources. Comment lines in it can say:
 *
 * <ul>
 *   <li>{@code // status: N}, its exit status, if that is not 0;
 *   <li>{@code // main: CLASS}, its main class, if that is not {@code Name};
 *   <li>{@code // options: ...}, options for the launcher;
 *   <li>{@code // libraries: GROUP:ARTIFACT:VERSION ...}, jars that this module's POM puts in {@code target/libraries};
 *   <li>{@code // or refused}, that a {@code [remote]} error from jpc passes too, and so does a {@code RemoteError} before
 *       anything wrong is printed;
 *   <li>{@code // jdk: N}, the oldest JDK that has its syntax;
 *   <li>{@code // oracle: java}, that it does not depend on copying, so that plain Java must print the same once
 *       {@code remote} is erased. The slow run checks that.
 * </ul>
 */
@Execution(CONCURRENT)
class ProgramsTest {
    private static final Path PROGRAMS = Path.of("src/test/programs");

    private static final String WANTED = System.getProperty("programs", "");
    private static final String SEPARATOR = "<next program>";

    static List<List<String>> sharedJobs() throws IOException {
        return Stream.of(Files.readString(PROGRAMS.resolve("shared-jobs.txt")).split("\n\n"))
                .map(paragraph ->
                        paragraph.lines().filter(line -> !line.startsWith("#")).toList())
                .filter(programs -> !programs.isEmpty() && WANTED.isEmpty())
                .toList();
    }

    static List<String> sharing() throws IOException {
        return sharedJobs().stream().flatMap(List::stream).toList();
    }

    static List<String> programs() throws IOException {
        Pattern wanted = Pattern.compile(WANTED);
        List<String> leftOut = sharing();
        try (Stream<Path> files = Files.walk(PROGRAMS, 2)) {
            return files.map(file -> PROGRAMS.relativize(file).toString())
                    .filter(name -> name.endsWith(".out") || name.endsWith(".java"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(wanted.asPredicate())
                    .filter(name -> !leftOut.contains(name))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    @Timeout(300)
    void printsWhatIsExpected(String program) throws Exception {
        List<Path> sources = sourcesOf(program);
        int jdk = Integer.parseInt(directive(sources, "jdk", "17"));
        assumeTrue(Runtime.version().feature() >= jdk, "needs JDK " + jdk);
        assumeTrue(Command.SLOW || !WANTED.isEmpty() || jdk > 17, "left to the slow run");
        String main = directive(sources, "main", Path.of(program).getFileName().toString());
        Result expected = Result.ending(
                Integer.parseInt(directive(sources, "status", "0")),
                Files.readString(PROGRAMS.resolve(program + ".out")));

        if (Command.SLOW && hasOracle(sources)) {
            assertSame(runErased(program, sources, main), expected, "as plain Java");
        }
        List<String> options = Stream.of(directive(sources, "options", "").split(" "))
                .filter(option -> !option.isEmpty())
                .toList();
        Path classes = Programs.emptyFolder(program);
        String classPath = classes + librariesOf(sources);
        boolean mayRefuse = directive(sources, "or refused", null) != null;
        Programs.Compiled compiled = classPath.contains("lombok")
                ? Programs.jpcProcess(classes, sources, "-cp", classPath, "-processorpath", classPath)
                : Programs.tryJpc(classes, sources, "-cp", classPath);
        if (mayRefuse && compiled.status() == 1) {
            assertThat(compiled.said()).containsPattern("\\.java:\\d+: error: \\[remote]");
            return;
        }
        assertThat(compiled.status()).as(compiled.said()).isZero();
        for (int nodes = Command.SLOW ? 1 : 3; nodes <= 3; nodes++) {
            Result result = run(nodes, options, classPath, main);
            if (mayRefuse && result.status() != 0 && result.err().contains("RemoteError")) {
                assertThat(expected.out()).startsWith(result.out());
            } else {
                assertSame(result, expected, "on " + nodes + " nodes");
            }
        }
    }

    @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
    @MethodSource("sharedJobs")
    @Timeout(300)
    void printWhatIsExpectedInOneJob(List<String> programs) throws Exception {
        String name = programs.get(0) + "-and-others";
        Path classes = Programs.emptyFolder(name);
        Programs.jpc(classes, withDriver(classes, programs));
        for (int nodes : Command.SLOW ? List.of(1, 2, 3) : List.of(3)) {
            assertEachPrints(
                    programs, run(nodes, List.of(), classes.toString(), "SharedJob"), "on " + nodes + " nodes");
        }
        if (Command.SLOW) {
            List<String> plain = new ArrayList<>();
            for (String program : programs) {
                if (hasOracle(sourcesOf(program))) {
                    plain.add(program);
                }
            }
            assertEachPrints(plain, runErased(name, withDriver(classes, plain), "SharedJob"), "as plain Java");
        }
    }

    /** The programs' sources, and that of a main class that calls them in turn. */
    private static List<Path> withDriver(Path folder, List<String> programs) throws IOException {
        List<Path> sources = new ArrayList<>();
        StringBuilder calls = new StringBuilder();
        for (String program : programs) {
            sources.addAll(sourcesOf(program));
            calls.append(Path.of(program).getFileName()).append(".main(args.clone()); next();\n");
        }
        sources.add(Files.writeString(folder.resolve("SharedJob.java"), """
                public class SharedJob {
                    public static void main(String[] args) throws Throwable { %s }
                    static void next() { jp.lang.DistributedRuntime.setTarget(-1); System.out.print("%s"); }
                }
                """.formatted(calls, SEPARATOR)));
        return sources;
    }

    private static void assertEachPrints(List<String> programs, Result result, String how) throws IOException {
        String[] outputs = result.out().split(SEPARATOR, -1);
        for (int i = 0; i < Math.min(programs.size(), outputs.length); i++) {
            assertThat(outputs[i])
                    .as("%s %s %s", programs.get(i), how, result.err())
                    .isEqualTo(Files.readString(PROGRAMS.resolve(programs.get(i) + ".out")));
        }
        assertThat(result.err()).as(how).isEmpty();
        assertThat(result.status()).as(how).isZero();
        assertThat(outputs).as(how).hasSize(programs.size() + 1).endsWith("");
    }

    /** The slow run's jobs of 3 nodes have the optimizing compiler. */
    private static Result run(int nodes, List<String> options, String classPath, String main) throws Exception {
        return (nodes == 3 ? Command.optimizedJob() : Command.job())
                .and(options.toArray())
                .and("--transport", nodes == 2 ? "tcp" : "auto", "-np", nodes, "-cp", classPath, main, nodes)
                .run();
    }

    private static boolean hasOracle(List<Path> sources) throws IOException {
        return directive(sources, "oracle", "").equals("java");
    }

    /** Each jar comes with the separator before it. */
    private static String librariesOf(List<Path> sources) throws IOException {
        return Stream.of(directive(sources, "libraries", "").split(" "))
                .filter(library -> !library.isEmpty())
                .map(library -> library.replaceFirst(".*:(.*):(.*)", "$1-$2.jar"))
                .map(jar ->
                        File.pathSeparator + Path.of("target/libraries", jar).toAbsolutePath())
                .collect(Collectors.joining());
    }

    private static void assertSame(Result result, Result expected, String how) {
        assertThat(result.err()).as(how).isEmpty();
        assertThat(result.out()).as(how).isEqualTo(expected.out());
        assertThat(result.status()).as(how).isEqualTo(expected.status());
    }

    private static Result runErased(String program, List<Path> sources, String main) throws Exception {
        Path folder = Programs.emptyFolder(program + "-erased");
        List<Path> erased = new ArrayList<>();
        for (Path source : sources) {
            Path copy =
                    folder.resolve(source.startsWith(PROGRAMS) ? PROGRAMS.relativize(source) : source.getFileName());
            Files.createDirectories(copy.getParent());
            String text = Files.readString(source)
                    .replaceAll("\\bremote (?=((public|private|static|final|abstract|sealed|non-sealed) )*class )", "");
            erased.add(Files.writeString(copy, text));
        }
        Programs.javac(folder, erased);
        return Command.java("-cp", Programs.libraries() + File.pathSeparator + folder, main, 1)
                .run();
    }

    private static List<Path> sourcesOf(String program) throws IOException {
        if (!Files.isDirectory(PROGRAMS.resolve(program))) {
            return List.of(PROGRAMS.resolve(program + ".java"));
        }
        try (Stream<Path> files = Files.walk(PROGRAMS.resolve(program))) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .toList();
        }
    }

    private static String directive(List<Path> sources, String name, String fallback) throws IOException {
        Pattern line = Pattern.compile("^// " + name + "(?:: |$)(.*)$", Pattern.MULTILINE);
        for (Path source : sources) {
            Matcher found = line.matcher(Files.readString(source));
            if (found.find()) {
                return found.group(1).strip();
            }
        }
        return fallback;
    }
}
