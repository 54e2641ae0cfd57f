package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.JRE.JAVA_25;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code javaparty FILE.java}. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class SourceLaunchTest {
    /** It gets a warning, since the array could be {@code @ReadOnly}. */
    private static final String WARNED = """
            public remote class Main {
                static final int[] CELLS = {0};
                int first() {
                    System.out.println("on " + jp.lang.DistributedRuntime.getMachineID());
                    return CELLS[0];
                }
                public static void main(String[] args) {
                    Main far = /** @at 1 */ new Main();
                    System.out.println(far.first());
                }
            }
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Command javaparty(Object... words) {
        return Command.job(words).in(folder).with("TMPDIR", folder);
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList();
        }
    }

    @Test
    void findsOtherSourcesAndTheClassPathAndPassesArgumentsAndInput() throws Exception {
        Path library = write("lib/Sign.java", "public class Sign { public static String of() { return \"!\"; } }");
        Path stale = write("old/Far.java", "package parts; public class Far {}");
        Programs.javac(folder.resolve("my classes"), List.of(library, stale));
        write("my src/parts/Far.java", """
                package parts;
                public remote class Far {
                    public String where() throws Exception {
                        return jp.lang.DistributedRuntime.getMachineID() + "" + Class.forName("Sign").getMethod("of").invoke(null);
                    }
                }
                """);
        write("my src/app/Start.java", """
                \uFEFFpackage app;
                class Helper {}
                public class Start {
                    public static void main(String[] args) throws Exception {
                        parts.Far far = /** @at 1 */ new parts.Far();
                        System.out.println(far.where() + java.util.List.of(args) + (char) System.in.read());
                        System.exit(7);
                    }
                }
                """.replace("\n", "\r\n"));

        assertThat(javaparty("-np", 2, "-cp", "my classes", "my src/app/Start.java", "-np", "two words")
                        .run("x"))
                .isEqualTo(Result.ending(7, "1![-np, two words]x\n"));
    }

    @Test
    void firstClassRunsWhateverTheFileIsCalledAndKillingLeavesNoFile() throws Exception {
        write("my-script.java", """
                package not.its.folder;
                public class First {
                    public static void main(String[] args) throws Exception {
                        System.out.println("waiting");
                        System.in.read();
                    }
                }
                """);
        try (Running job = javaparty("-np", 2, "my-script.java").start()) {
            job.awaitOutput("waiting\n");
            Running.signal("KILL", job.pid());
            job.awaitEnd();
        }
        assertThat(files()).containsExactly("my-script.java");
    }

    @Test
    void generatedBatchInterfacesStayInMemory() throws Exception {
        Files.copy(Path.of("src/test/batch/Batches.java"), folder.resolve("Batches.java"));
        assertThat(javaparty("-np", 3, "--transport", "tcp", "Batches.java")
                        .run()
                        .assertSuccess()
                        .out())
                .startsWith("trips 1, true, 110, a0@1, a1@1\n");
        assertThat(files()).containsExactly("Batches.java");
    }

    @Test
    void errorsAreThoseOfJpc() throws Exception {
        write("Main.java", "remote class Main { int n = missing; }");
        Result jpc = Command.jpc("Main.java").in(folder).run();

        assertThat(jpc.err()).contains("cannot find symbol");
        assertThat(javaparty("-np", 3, "Main.java").run())
                .isEqualTo(new Result(1, "", jpc.err() + "javaparty: Could not compile Main.java\n"));
    }

    @Test
    void saysWhatIsMissing() throws Exception {
        javaparty("Absent.java").run().assertOneLine(1, "Could not find the source file Absent.java");
        write("Empty.java", "// nothing\n");
        assertThat(javaparty("Empty.java").run().err()).contains("Empty.java declares no class");
        write("Loud.JAVA", "class Loud {}");
        javaparty("Loud.JAVA").run().assertOneLine(2, "must end with .java");
        write("Idle.java", "class Idle {}");
        javaparty("Idle.java").run().assertOneLine(1, "Idle has no main method");
        javaparty("Idle.java").with("TMPDIR", folder.resolve("none")).run().assertOneLine(1, "Set TMPDIR");
    }

    @Test
    @EnabledForJreRange(min = JAVA_25)
    void runsCompactSourceFiles() throws Exception {
        write("Compact.java", "record Point(int x) {} void main() { IO.println(new Point(1)); }");
        assertThat(javaparty("Compact.java").run()).isEqualTo(Result.success("Point[x=1]\n"));
    }

    @Test
    void ranksCompileForThemselvesAndOneOfThemSpeaks() throws Exception {
        write("Main.java", WARNED);
        write("Broken.java", "class Broken { int n = missing; }");
        try (Testbed testbed = new Testbed("source", "mpirun")) {
            Path javaparty = Command.ROOT.resolve("bin/javaparty");
            // Each rank gets a temporary folder that no other can see.
            Object[] ranks = {
                "mpirun",
                "-x",
                "JAVA_HOME",
                "--bind-to",
                "none",
                "--host",
                "alpha,beta",
                "unshare",
                "--mount",
                "sh",
                "-ec",
                "mkdir -p own; mount -t tmpfs tmpfs own; TMPDIR=$PWD/own exec \"$@\"",
                "sh",
                javaparty
            };
            for (Object[] start : List.of(ranks, new Object[] {javaparty, "--host", "alpha,beta"})) {
                Result result = testbed.command(folder, start).and("Main.java").run();
                assertThat(result.out()).as(result.err()).isEqualTo("on 1\n0\n");
                assertThat(result.err()).containsOnlyOnce("warning: ");
            }
            Result broken = testbed.command(folder, ranks).and("Broken.java").run();
            assertThat(broken.err()).containsOnlyOnce("cannot find symbol").containsOnlyOnce("javaparty: ");
            assertThat(broken.status()).isEqualTo(1);
            Testbed.assertNothingLeft(folder);
        }
    }
}
