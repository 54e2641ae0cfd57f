package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each program in {@code src/test/copies} gets a message on exactly the lines that say {@code // error: TEXT} or {@code // warning: TEXT}. */
@Timeout(120)
class CopyCheckTest {
    private static final Pattern MARKER = Pattern.compile("// (error|warning): ?(.*)");

    /** The message, the quoted line, the caret and the fix. */
    private static final Pattern FINDING =
            Pattern.compile(".*\\.java:(\\d+): ((?:error|warning): \\[remote].*)\n(.*)\n *\\^\n  [A-Z].*\\.");

    private static final String STORE = """
            public remote class Store {
                public int[] cells;
                public int[] cells() { return cells; }
                public void fill(int[] values) { values[0] = 1; }
            }
            """;

    private static final String USER = """
            class User {
                static int use(Store store, int[] mine) {
                    store.cells()[0] = 1;
                    store.fill(mine);
                    return mine[0];
                }
            }
            """;

    private Workbench bench;
    private Path store;
    private Path user;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        bench = new Workbench(folder);
        store = bench.write("library/Store.java", STORE);
        user = bench.write("User.java", USER);
    }

    static List<Path> programs() throws IOException {
        try (Stream<Path> checked = Files.list(Path.of("src/test/copies"));
                Stream<Path> examples = Files.list(Path.of("../examples"))) {
            return Stream.concat(checked, examples)
                    .filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .toList();
        }
    }

    private static Map<Integer, String> findingsIn(Workbench.Outcome outcome) {
        Map<Integer, String> found = new TreeMap<>();
        for (Matcher finding = FINDING.matcher(outcome.err()); finding.find(); ) {
            found.merge(Integer.parseInt(finding.group(1)), finding.group(2), String::concat);
        }
        return found;
    }

    @ParameterizedTest
    @MethodSource("programs")
    void reportsAtTheUsersLines(Path program) throws IOException {
        List<String> lines = Files.readAllLines(program);
        boolean isRefused = false;
        Map<Integer, String> wanted = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher marker = MARKER.matcher(lines.get(i));
            if (marker.find()) {
                wanted.put(i + 1, marker.group(2));
                isRefused |= marker.group(1).equals("error");
            }
        }

        Workbench.Outcome outcome = bench.jpc("-sourcepath", "../examples", program);

        Map<Integer, String> found = findingsIn(outcome);
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(isRefused ? 1 : 0);
        assertThat(found.keySet()).as(outcome.err()).isEqualTo(wanted.keySet());
        wanted.forEach((line, text) -> {
            assertThat(found.get(line)).contains(text);
            assertThat(outcome.err()).contains("\n" + lines.get(line - 1) + "\n");
        });
        assertThat(outcome.err().isEmpty()).isEqualTo(wanted.isEmpty());
        assertThat(bench.classFiles().isEmpty()).isEqualTo(isRefused);
    }

    @Test
    void namesAllTheArraysThatALambdaNeedsMarked() throws IOException {
        Path loop = bench.write("Loop.java", """
                class Loop {
                    public static void main(String[] args) {
                        int[] squares = new int[9];
                        int[] cubes = new int[9];
                        int[] bases = new int[9];
                        jp.lang.Cluster.forEach(0, 9, i -> cubes[i] = bases[i] * (squares[i] = bases[i] * bases[i]));
                        System.out.println(squares[2] + cubes[2]);
                    }
                }
                """);

        assertThat(bench.jpc(loop).err())
                .contains("Mark squares at Loop.java:3 and cubes at Loop.java:4 with @jp.lang.Shared")
                .endsWith("\n1 error\n");
    }

    @Test
    void offersToShareTheObjectsOfAClassAsImmutable() throws IOException {
        String complex = """
                final class Complex %s {
                    @jp.lang.Shared static Complex[] roots;
                    final double re = 1, im = 0;
                }
                """;

        assertThat(bench.jpc(bench.write("Complex.java", complex.formatted(""))).err())
                .contains("let it implement karmi.Immutable");
        bench.compile(bench.write("Complex.java", complex.formatted("implements karmi.Immutable")));
    }

    @Test
    void countsThemWithJavacsOwn() {
        assertThat(bench.jpc(store, user).err()).endsWith("\n2 errors\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-nowarn", "-Xlint:none"})
    void cannotBeTurnedOff(String option) {
        Workbench.Outcome outcome = bench.jpc(option, store, user);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(findingsIn(outcome)).containsOnlyKeys(3, 4);
    }

    @Test
    void staysOutOfAProgramThatHasNoMeaning() throws IOException {
        Path broken = bench.write("Broken.java", "class Broken { int n = missing(); }");

        assertThat(bench.jpc(store, user, broken).err()).contains("1 error").doesNotContain("[remote]");
    }

    @Test
    void followsSourcesThatJavacFinds() {
        assertThat(findingsIn(bench.jpc("-cp", store.getParent(), user))).containsOnlyKeys(3, 4);
    }

    @Test
    void readsARemoteClassFromItsClassFile() {
        bench.compile(store);

        assertThat(findingsIn(bench.jpc("-cp", bench.classes(), user))).containsOnlyKeys(3, 4);
    }

    @Test
    void readsAStaticVariablesUseFromAClassFile() throws IOException {
        bench.compile(bench.write("Solver.java", """
                public remote class Solver { public int solve() { return Options.size; } }
                class Options { static int size; }
                """));
        Path main = bench.write("Start.java", """
                class Start {
                    public static void main(String[] args) {
                        Options.size = 3;
                        new Solver().solve();
                    }
                }
                """);

        assertThat(findingsIn(bench.jpc("-cp", bench.classes(), main))).containsOnlyKeys(4);
    }

    @Test
    void followsAnOptionOfALibraryFromJavac() throws IOException {
        Path library = bench.write("Scale.java", """
                public class Scale {
                    private static int factor = 1;
                    public static void setFactor(int next) { factor = next; }
                    public int apply(int n) { return factor * n; }
                }
                """);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-d",
                                bench.classes().toString(),
                                library.toString()))
                .isZero();
        Path main = bench.write("Scaler.java", """
                remote class Scaler {
                    int twice() { return new Scale().apply(2); }
                    public static void main(String[] args) {
                        Scale.setFactor(5);
                        System.out.println(new Scaler().twice());
                    }
                }
                """);

        assertThat(findingsIn(bench.jpc("-cp", bench.classes(), main))).containsOnlyKeys(2);
    }

    @Test
    void assumesAChangeWhereAClassFileHasNoCode() throws IOException {
        bench.compile(bench.write("Device.java", "public class Device { public native int poll(); }"));
        Path main = bench.write("Reader.java", """
                remote class Reader {
                    int read(Device device) { return device.poll(); }
                    static int twice(Reader reader, Device device) { return reader.read(device) + device.poll(); }
                }
                """);

        assertThat(findingsIn(bench.jpc("-cp", bench.classes(), main))).containsOnlyKeys(3);
    }

    @Test
    void followsScopedValuesAndRecordPatterns() throws IOException {
        assumeTrue(Runtime.version().feature() >= 25, "needs JDK 25");
        Path scoped = bench.write("Scoped.java", """
                remote class Scoped {
                    static class Keys { static final ScopedValue<String> USER = ScopedValue.newInstance(); }
                    record Job(int[] cells, String name) {}
                    String user() { return Keys.USER.orElse("nobody"); }
                    void work(Object any) {
                        switch (any) {
                            case Job(int[] cells, String name) when !name.isEmpty() -> cells[0] = 1;
                            default -> {}
                        }
                    }
                    public static void main(String[] args) {
                        Scoped far = new Scoped();
                        ScopedValue.where(Keys.USER, "main").run(() -> System.out.println(far.user()));
                        int[] cells = {0};
                        far.work(new Job(cells, "a"));
                        System.out.println(cells[0]);
                    }
                }
                """);

        assertThat(findingsIn(bench.jpc(scoped))).containsOnlyKeys(4, 15);
    }

    @Test
    void followsALongChainOfCalls() throws IOException {
        String steps = IntStream.range(0, 1000)
                .mapToObj(i -> "void step%d(int[] a) { for (int i : a) step%d(a); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        Path chain = bench.write("Chain.java", """
                remote class Chain {
                    static int use(Chain chain, int[] a) { chain.step0(a); return a[0]; }
                    %s void step1000(int[] a) { a[0]++; }
                }
                """.formatted(steps));

        assertThat(findingsIn(bench.jpc(chain))).containsOnlyKeys(2);
    }
}
