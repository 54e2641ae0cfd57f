package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that jpc did not compile, and the agent that a job gets for it. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class UnwovenCodeTest {
    private static final Path SOURCES = Path.of("src/test/unwoven");

    /** Runs a program that needs the agent. The command ends with the launcher and its options. */
    static void assertSharesDefaults(Command launcher) throws Exception {
        Path folder = Path.of("src/test/programs/job").toAbsolutePath();
        assertThat(launcher.and(folder.resolve("SharedDefaults.java")).run())
                .isEqualTo(Result.success(Files.readString(folder.resolve("SharedDefaults.out"))));
    }

    @Test
    void eachUseOfAnObjectOnAnotherNodeIsRightOrRefused() throws Exception {
        Path classes = Programs.emptyFolder("unwoven");
        Programs.jpc(classes, List.of(SOURCES.resolve("Account.java")));
        Programs.javac(
                classes, List.of(SOURCES.resolve("Plain.java")), Programs.libraries() + File.pathSeparator + classes);

        assertThat(Command.job("-np", 2, "-cp", classes, "Plain").run())
                .isEqualTo(Result.success(Files.readString(SOURCES.resolve("Plain.out"))));
    }

    @Test
    void isolatedLoadersAndIndirectCallsAreRightOrRefused() throws Exception {
        Path classes = Programs.emptyFolder("indirect");
        Path plugins = Programs.emptyFolder("indirect-plugins");
        Programs.jpc(classes, List.of(SOURCES.resolve("Account.java"), SOURCES.resolve("Indirect.java")));
        Programs.javac(plugins, List.of(SOURCES.resolve("Plugin.java")), plugins.toString());

        assertThat(Command.job("-np", 2, "-cp", classes, "Indirect", plugins).run())
                .isEqualTo(Result.success(Files.readString(SOURCES.resolve("Indirect.out"))));
    }

    @Test
    @Tag("slow")
    void locksThatAllNodesShareAreRefusedAndStaticVariablesWork(@TempDir Path classes) throws Exception {
        Programs.jpc(classes, List.of(Files.writeString(classes.resolve("Marked.java"), """
                public class Marked {
                    @jp.lang.Shared public static int[] cells = {1};

                    public static void onNodeOne(Runnable code) throws InterruptedException {
                        jp.lang.RemoteThread thread = /** @at 1 */ new jp.lang.RemoteThread(code);
                        thread.start();
                        thread.join();
                    }
                }
                """)));
        Path plain = Files.writeString(classes.resolve("Plain.java"), """
                public class Plain implements Runnable {
                    public void run() {
                        for (Object lock : new Object[] {Marked.cells, Marked.class}) {
                            try {
                                synchronized (lock) { System.out.println("locked"); }
                            } catch (jp.lang.RemoteError e) {
                                System.out.println(e.getMessage().replaceFirst("[,.].*", ""));
                            }
                        }
                        Marked.cells = new int[] {Marked.cells[0] + 1};
                    }

                    public static void main(String[] args) throws InterruptedException {
                        Marked.cells[0]++;
                        Marked.onNodeOne(new Plain());
                        System.out.println(Marked.cells[0]);
                    }
                }
                """);
        Programs.javac(classes, List.of(plain), Programs.libraries() + File.pathSeparator + classes);

        assertThat(Command.job("-np", 2, "-cp", classes, "Plain").run()).isEqualTo(Result.success("""
                        Code that jpc did not compile cannot synchronize on a shared array
                        Code that jpc did not compile cannot synchronize on the class Marked from node 1
                        3
                        """));
    }

    /** The companion is what an earlier release's would be, as far as the runtime looks. */
    @Test
    void classOfAnEarlierFormatGetsOneLine() throws Exception {
        Path classes = Programs.emptyFolder("earlier-format");
        Programs.jpc(classes, List.of(SOURCES.resolve("Account.java"), SOURCES.resolve("Opened.java")));
        Path companion = Files.writeString(classes.resolve("Account$$Jp.java"), """
                final class Account$$Jp extends jp.gen.Companion {
                    public static final jp.gen.Companion INSTANCE = new Account$$Jp();
                    static boolean ready;
                    Account$$Jp() { super(1, Account.class, true, new String[0], ""); }
                    protected void serve(int operation, Object target, karmi.transport.ServerContext call) {}
                }
                """);
        Programs.javac(classes, List.of(companion), Programs.libraries() + File.pathSeparator + classes);

        for (int nodes = 1; nodes <= 2; nodes++) {
            Command.job("-np", nodes, "-cp", classes, "Opened").run().assertOneLine(1, "Compile it again with jpc");
        }
    }

    /** The first release's handles caught {@code jp.gen.Moved}, so the JVM refuses them before their companion runs. */
    @Test
    void classThatNeedsAnEarlierRuntimeGetsOneLine() throws Exception {
        Path classes = Programs.emptyFolder("earlier-runtime");
        Path gone =
                Files.writeString(classes.resolve("Moved.java"), "package jp.gen; public class Moved extends Error {}");
        Path handle = Files.writeString(classes.resolve("Old.java"), """
                public class Old {
                    public static void main(String[] args) { try { System.gc(); } catch (jp.gen.Moved e) {} }
                }
                class User { public static void main(String[] args) { Old.main(args); } }
                """);
        Programs.javac(classes, List.of(gone, handle), "");
        Files.delete(classes.resolve("jp/gen/Moved.class"));

        for (String main : List.of("Old", "User")) {
            Command.job("-np", 1, "-cp", classes, main).run().assertOneLine(1, "Compile it again with jpc");
        }
    }

    @Test
    void readingAStaticVariableInitializesItsClassOnASingleNodeToo() throws Exception {
        Path classes = Programs.emptyFolder("unwoven-alone");
        String classPath = Programs.libraries() + File.pathSeparator + classes;
        Programs.jpc(classes, List.of(SOURCES.resolve("Account.java")));
        Programs.javac(classes, List.of(SOURCES.resolve("Opened.java")), classPath);
        String agent = "-javaagent:" + Command.ROOT.resolve("jp-runtime/target/jp-runtime.jar");

        assertThat(Command.job("-np", 1, "-cp", classes, "Opened").run()).isEqualTo(Result.success("5\n"));
        assertThat(Command.java(agent, "-cp", classPath, "Opened").run()).isEqualTo(Result.success("5\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RemoteClass | @RemoteClass public class Main { %s }                                            | Main
            Cached      | public class Main { %s static Object part = new Part(); } @Cached class Part {}  | Part
            ReadOnly    | public class Main { %s @ReadOnly int size() { return 0; } }                      | Main
            Shared      | public class Main { %s @Shared static int size; }                                | Main
            ReadOnly    | public class Main { %s @ReadOnly static final int[] SIZES = {}; }                | Main
            """)
    void annotatedClassesFromJavacRunOnlyOnOneNode(
            String annotation, String text, String refused, @TempDir Path classes) throws Exception {
        String main = "public static void main(String[] args) { System.out.println(1); }";
        Path source = Files.writeString(classes.resolve("Main.java"), "import jp.lang.*; " + text.formatted(main));
        Programs.javac(classes, List.of(source), Programs.libraries());

        assertThat(Command.job("-np", 2, "-cp", classes, "Main").run()).isEqualTo(refusal(refused, annotation));
        if (annotation.equals("RemoteClass")) {
            assertThat(Command.job("-np", 1, "-cp", classes, "Main").run()).isEqualTo(Result.success("1\n"));
        }
    }

    /** As when an IDE compiles one file again. Only the other nodes load it, and they would go on without it. */
    @Test
    void aClassThatJavacHasOverwrittenEndsTheJobWithOneLine(@TempDir Path classes) throws Exception {
        Path part =
                Files.writeString(classes.resolve("Part.java"), "package a; @jp.lang.RemoteClass public class Part {}");
        Path main = Files.writeString(classes.resolve("Main.java"), """
                public remote class Main extends Thread {
                    public void run() {
                        try {
                            Class.forName("a.Part");
                        } catch (Throwable ignored) {
                        }
                    }

                    public static void main(String[] args) {
                        for (int node = 1; node < 3; node++) {
                            Main loader = /** @at node */ new Main();
                            loader.start();
                        }
                    }
                }
                """);
        Programs.jpc(classes, List.of(main, part));
        Programs.javac(classes, List.of(part), Programs.libraries());

        assertThat(Command.job("-np", 3, "--keep-going", "-cp", classes, "Main").run())
                .isEqualTo(refusal("a.Part", "RemoteClass"));
    }

    private static Result refusal(String type, String annotation) {
        return new Result(
                1,
                "",
                "javaparty: The class " + type + " uses @" + annotation + ", but jpc did not compile it, so its "
                        + (annotation.equals("Shared")
                                ? "variables would not be shared"
                                : "objects would not be remote")
                        + ". Compile it with jpc, or set up jpc in your Maven or Gradle build.\n");
    }

    @Test
    void aProgramThatNeedsNoAgentStartsWithoutOne() throws Exception {
        Path source = Files.writeString(Programs.emptyFolder("agentless").resolve("Lean.java"), """
                public remote class Lean {
                    public static void main(String[] args) {
                        System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
                    }
                }
                """);

        assertThat(Command.job("-np", 2, source)
                        .in(source.getParent())
                        .run()
                        .assertSuccess()
                        .out())
                .contains("-Xss")
                .doesNotContain("-javaagent");
    }
}
