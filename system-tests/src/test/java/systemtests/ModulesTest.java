package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Named modules that open nothing, from {@code src/test/modules}. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ModulesTest {
    private static final Path SOURCES = Command.ROOT.resolve("system-tests/src/test/modules");

    private static final Result EXPECTED = Result.success("""
            Entry[note=-p rent, amount=5]
            refused -1
            10 in 1 account
            true
            true 0 5
            module teller, module bank, false
            """);

    @TempDir
    static Path modules;

    private static String libraries;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileTogether() throws Exception {
        Command jpc = Command.jpc("-Xlint:all", "-Werror", "-d", modules, "--module-source-path", SOURCES);
        assertThat(jpc.and("-m", "bank,teller").run()).isEqualTo(Result.success(""));
        libraries = Command.javaparty("--print-classpath").run().out().strip();
    }

    @Test
    void runOnSeveralNodes() throws Exception {
        assertThat(teller(Command.job("-np", 3, "-p", modules))).isEqualTo(EXPECTED);
    }

    @Test
    void runUnderPlainJava() throws Exception {
        assertThat(teller(Command.java("-p", path(modules, libraries)))).isEqualTo(EXPECTED);
    }

    @Test
    void runOnTheClassPathToo() throws Exception {
        String classPath = path(modules.resolve("bank"), modules.resolve("teller"));
        Command job = Command.job("-np", 2, "-cp", classPath, "teller.Main", "-p", "rent");
        assertThat(job.run().assertSuccess().out()).contains("true 0 5\nunnamed module");
    }

    @Test
    void areCompiledOneByOneAndPacked() throws Exception {
        Path jars = Files.createDirectory(folder.resolve("my jars"));
        Path teller = folder.resolve("teller");
        tool("jar", "-c", "-f", jars.resolve("bank.jar"), "-C", modules.resolve("bank"), ".");
        Command jpc = Command.jpc("-p", jars, "-d", teller);
        assertThat(jpc.and(sourcesOf("teller")).run()).isEqualTo(Result.success(""));
        // The module's declaration is now the one in the output folder.
        Command.jpc("-p", jars, "-d", teller, SOURCES.resolve("teller/teller/Main.java"))
                .run()
                .assertSuccess();
        tool("jar", "-c", "-f", jars.resolve("teller.jar"), "-e", "teller.Main", "-C", teller, ".");

        assertThat(Command.job("-np", 2, "--module-path=" + jars, "--module", "teller", "-p", "rent")
                        .run())
                .isEqualTo(EXPECTED);
    }

    @Test
    void takeTestsAsAPatch() throws Exception {
        Path tests = Files.createDirectories(folder.resolve("tests/bank/books"));
        Path test = Files.writeString(tests.resolve("Audit.java"), """
                package bank.books;

                public remote class Audit extends bank.api.Account {
                    public static void main(String[] args) {
                        /** @at 1 */
                        Audit audit = new Audit();
                        audit.marks[0]++;
                        System.out.println(audit.node() + " " + audit.marks[0] + " " + Audit.class.getModule());
                    }
                }
                """);
        Path classes = folder.resolve("classes");
        Command.jpc("-p", modules, "--patch-module", "bank=" + folder.resolve("tests"), "-d", classes, test)
                .run()
                .assertSuccess();
        assertThat(Command.job("-np", 2, "-J--patch-module=bank=" + classes)
                        .and("-p", modules, "-m", "bank/bank.books.Audit")
                        .run())
                .isEqualTo(Result.success("1 1 module bank\n"));
    }

    @Test
    void serveAProgramOnTheClassPath() throws Exception {
        Path source = Files.writeString(folder.resolve("Visitor.java"), """
                public class Visitor {
                    public static void main(String[] args) throws Exception {
                        bank.api.Account account = bank.api.Account.openOn(1);
                        System.out.println(account.book("visit", 3) + " " + bank.api.Account.move(account, 0) + " " + account.node());
                        // The runtime has no agent, and so nothing that would slow its start.
                        System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean()
                                .getInputArguments().toString().contains("-javaagent"));
                    }
                }
                """);
        assertThat(Command.job("-np", 2, "-p", modules, "--add-modules", "bank", source)
                        .in(folder)
                        .run())
                .isEqualTo(Result.success("Entry[note=visit, amount=3] true 0\nfalse\n"));
    }

    @Test
    void moduleFromJavacGetsTheAgent() throws Exception {
        Path plain = folder.resolve("plain");
        Path sources = SOURCES.resolve("plain");
        tool(
                "javac",
                "-p",
                path(modules, libraries),
                "-d",
                plain,
                sources.resolve("module-info.java"),
                sources.resolve("plain/Reader.java"));
        assertThat(Command.job("-np", 2, "-p", path(modules, plain), "-m", "plain/plain.Reader")
                        .run())
                .isEqualTo(Result.success("1 7 7\n"));
    }

    @Test
    void moduleOfTheProgramsOwnLayerIsOpenedToo() throws Exception {
        Path source = Files.writeString(folder.resolve("Host.java"), """
                import java.lang.module.ModuleFinder;
                import java.nio.file.Path;
                import java.util.List;

                public class Host {
                    public static void main(String[] args) throws Exception {
                        ModuleLayer boot = ModuleLayer.boot();
                        ModuleLayer layer = boot.defineModulesWithOneLoader(
                                boot.configuration().resolve(ModuleFinder.of(Path.of(args[0])), ModuleFinder.of(), List.of("bank")),
                                Host.class.getClassLoader());
                        Class<?> type = layer.findLoader("bank").loadClass("bank.api.Account");
                        Object account = type.getConstructor().newInstance();
                        System.out.println(type.getMethod("book", Object.class, int.class).invoke(account, "fee", 2));
                    }
                }
                """);
        Path empty = Files.createDirectory(folder.resolve("empty"));
        assertThat(Command.job("-p", empty, "-cp", empty, source, modules).run())
                .isEqualTo(Result.success("Entry[note=fee, amount=2]\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .      | till/till.Main     | Could not find the module till. Check its name and -p.
            .      | teller             | The module teller names no main class. Write -m teller/MAIN_CLASS.
            .      | bank/teller.Main   | Could not find the main class teller.Main in the module bank.
            teller | teller/teller.Main | Module bank not found, required by teller
            """)
    void mistakeGetsOneLine(String path, String module, String message) throws Exception {
        Result result = Command.javaparty("-p", path, "-m", module).in(modules).run();
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err().lines()).singleElement().asString().contains(message);
    }

    private static Result teller(Command command) throws Exception {
        return command.and("-m", "teller/teller.Main", "-p", "rent").run();
    }

    private static String path(Object first, Object second) {
        return first + File.pathSeparator + second;
    }

    private static Object[] sourcesOf(String module) throws IOException {
        try (Stream<Path> files = Files.walk(SOURCES.resolve(module))) {
            return files.filter(Files::isRegularFile).toArray();
        }
    }

    private static void tool(String name, Object... words) {
        String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
