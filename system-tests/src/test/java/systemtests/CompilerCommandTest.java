package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class CompilerCommandTest {
    private static final Path PACKAGES = Path.of("src/test/programs/classes/Packages");

    @TempDir
    Path folder;

    @Test
    void rejectedProgramGetsJavacsKindOfMessage() throws Exception {
        Files.writeString(folder.resolve("Bad.java"), "class Bad {\n    remote record Point(int x) {}\n}\n");
        Result result = Command.jpc("Bad.java").in(folder).run();
        assertThat(result.status()).isOne();
        assertThat(result.err())
                .startsWith("Bad.java:2: error: ")
                .contains("record")
                .endsWith("1 error\n");
        assertThat(folder.toFile().list()).containsExactly("Bad.java");
    }

    @Test
    void compilesAgainstJarsThatItBuilt() throws Exception {
        Path bank = jarOf("bank", "", PACKAGES.resolve("bank/Account.java"), PACKAGES.resolve("bank/Teller.java"));
        Path audit = jarOf("audit", bank.toString(), PACKAGES.resolve("bank/audit/Account.java"));
        jarOf("app", bank + File.pathSeparator + audit, PACKAGES.resolve("app/Main.java"));

        assertThat(Command.javaparty("-np", 3, "-cp", folder + "/*", "app.Main").run())
                .isEqualTo(Result.success(Files.readString(Path.of(PACKAGES + ".out"))));
    }

    @Test
    void codeFromPlainJavacCanCallRemoteMethods() throws Exception {
        Path caller = Files.writeString(folder.resolve("Caller.java"), """
                class Caller {
                    public static void main(String[] args) {
                        System.out.println(Agent.on(1).pid() != ProcessHandle.current().pid());
                    }
                }
                """);
        String path = String.join(File.pathSeparator, List.of(Fixtures.classes().toString(), folder.toString()));
        Command.of(Command.JDK.resolve("bin/javac"), "-cp", Programs.libraries() + File.pathSeparator + path, caller)
                .run()
                .assertSuccess();
        assertThat(Command.javaparty("-np", 2, "-cp", path, "Caller").run()).isEqualTo(Result.success("true\n"));
    }

    private Path jarOf(String name, String classPath, Path... sources) throws Exception {
        Path classes = folder.resolve(name);
        Command.jpc("-d", classes, "-cp", classPath)
                .and((Object[]) sources)
                .run()
                .assertSuccess();
        Path jar = folder.resolve(name + ".jar");
        CommandLineTest.jar("cf", jar, "-C", classes, ".");
        return jar;
    }
}
