package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.JRE.JAVA_25;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    static void jar(Object... words) {
        String[] arguments = List.of(words).stream().map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void argumentsArriveUnchanged() throws Exception {
        Path file = Files.writeString(folder.resolve("words"), "not these");
        Object[] words = {"-np", "--help", "@" + file, "", "two words", "\"'$x", "*", "--", "-J-x", "-Da=b", "a\nb"};
        assertThat(Fixtures.job(2, "Echo").and(words).run())
                .isEqualTo(Fixtures.plain("Echo").and(words).run().assertSuccess());
    }

    @Test
    void jvmOptionsAndPropertiesReachEveryNode() throws Exception {
        assertThat(Fixtures.job(2, "-Dcolour=dark red", "-J-ea", "-J-Xmx32m", "Settings")
                        .run())
                .isEqualTo(Result.success("dark red true true\n".repeat(2)));
    }

    @Test
    @Tag("slow")
    void classPathIsFoundAsJavaFindsIt() throws Exception {
        Path classes = Fixtures.classes();
        jar("cf", folder.resolve("app.jar"), "-C", classes, ".");
        for (Command command : List.of(
                Command.javaparty("-classpath", classes),
                Command.javaparty("--class-path=" + classes).with("CLASSPATH", "nowhere"),
                Command.javaparty("-cp", "nowhere" + File.pathSeparator + folder + "/*"),
                Command.javaparty().with("CLASSPATH", classes),
                Command.javaparty().in(classes))) {
            assertThat(command.and("Echo", "x").run()).isEqualTo(Result.success("[x]\n"));
        }
    }

    @Test
    @Tag("slow")
    void runsAJarWithItsManifestsClassPath() throws Exception {
        jar("cf", folder.resolve("lib.jar"), "-C", Fixtures.classes(), ".");
        Path manifest = Files.writeString(folder.resolve("manifest"), "Main-Class: Echo\r\nClass-Path: lib.jar\r\n");
        jar("cfm", folder.resolve("my app.jar"), manifest);
        assertThat(Command.javaparty("-np", 2, "-jar", folder.resolve("my app.jar"), "--help", "-np")
                        .run())
                .isEqualTo(Result.success("[--help]\n[-np]\n"));
        Command.javaparty("-jar", folder.resolve("lib.jar")).run().assertOneLine(1, "lib.jar", "Main-Class");
        Command.javaparty("-jar", manifest).run().assertOneLine(1, "Could not read", "manifest");
        Command.javaparty("-jar", "absent.jar").run().assertOneLine(1, "absent.jar");
    }

    @Test
    void everyNodeHonoursTheManifestAsJavaDoes() throws Exception {
        String entries = """
                Main-Class: Privileges
                Add-Opens: java.base/java.util  java.base/absent no.module/absent nonsense
                Add-Exports: java.base/sun.nio.ch
                Enable-Native-Access: ALL-UNNAMED
                Can-Redefine-Classes: true
                Launcher-Agent-Class: Privileges$Start
                """;
        Path app = folder.resolve("app.jar");
        jar("cfm", app, Files.writeString(folder.resolve("manifest"), entries), "-C", Fixtures.classes(), ".");
        assertThat(Command.job("-np", 2, "-jar", app).run())
                .isEqualTo(Result.success("true true false true\n".repeat(2)));

        jar("cfm", app, Files.writeString(folder.resolve("manifest"), entries.replace("$Start", "$Absent")));
        Result failed = Command.job("-jar", app).run();
        assertThat(failed.err()).contains("Privileges$Absent").endsWith("Launcher-Agent-Class of " + app + ".\n");
        assertThat(failed.status()).isOne();
    }

    @Test
    void printedClassPathLetsPlainJavaRunRemoteClasses() throws Exception {
        String path = Programs.libraries() + File.pathSeparator + Fixtures.classes();
        assertThat(Command.java("-cp", path, "-Dcolour=blue", "-Xmx32m", "Settings")
                        .run())
                .isEqualTo(Result.success("blue false true\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"javaparty", "jpc"})
    void answersHelpAndVersion(String command) throws Exception {
        Path script = Command.ROOT.resolve("bin").resolve(command);
        assertThat(Command.of(script, "--help").run().assertSuccess().out()).contains(command + " ");
        assertThat(Command.of(script, "--version").run().assertSuccess().out())
                .containsPattern("^" + command + " \\d+\\.\\d+");
    }

    @Test
    void usageErrorIsOneLineWithStatusTwo() throws Exception {
        Command.javaparty("--bogus", "Echo").run().assertOneLine(2, "--bogus");
        Command.javaparty().run().assertOneLine(2, "main class");
        Command.jpc("--bogus", "A.java").run().assertOneLine(2, "--bogus");
        Command.jpc("-J", "A.java").run().assertOneLine(2, "-J");
    }

    @Test
    @Tag("slow")
    void missingMainClassOrMethodIsOneLine() throws Exception {
        Fixtures.job(3, "Absent").run().assertOneLine(1, "main class Absent");
        Fixtures.job(2, "Agent").run().assertOneLine(1, "Agent has no main method");
        Files.copy(Fixtures.classes().resolve("Echo.class"), folder.resolve("Renamed.class"));
        Command.javaparty("-cp", folder, "Renamed").run().assertOneLine(1, "Renamed", "wrong name");
    }

    @Test
    void badJvmOptionIsOneLine() throws Exception {
        Fixtures.job(3, "-J-Xbogus", "Echo").run().assertOneLine(1, "Unrecognized option: -Xbogus");
        Fixtures.job(1, "-J-Xmx1k", "Echo").run().assertOneLine(1, "-Xmx1k", "heap");
    }

    @Test
    @Tag("slow")
    void nodeThatEndsWhileStartingIsOneLine() throws Exception {
        Fixtures.job(2, "-J-javaagent:" + agent() + "=halt", "Echo")
                .run()
                .assertOneLine(9, "Node ", "pid ", "status 9 while starting");
    }

    @Test
    @Tag("slow")
    void nodeThatNeverJoinsTimesOut() throws Exception {
        Fixtures.job(2, "-J-javaagent:" + agent() + "=hang", "--start-timeout", "500ms", "Echo")
                .run()
                .assertOneLine(1, "within 500 ms", "node 0 (", "1 (", ", pid ", "--start-timeout");
    }

    private Path agent() throws Exception {
        Path manifest = Files.writeString(folder.resolve("manifest"), "Premain-Class: BadStart\n");
        jar("cfm", folder.resolve("agent.jar"), manifest);
        return folder.resolve("agent.jar");
    }

    @Test
    @Tag("slow")
    void verboseShowsEachNode() throws Exception {
        Result result =
                Fixtures.job(2, "--verbose", "--transport", "tcp", "Echo").run();
        assertThat(result.status()).isZero();
        assertThat(result.err())
                .matches("(javaparty: node [01] \\(\\S+, pid \\d+\\) listens on tcp:127.0.0.1:\\d+\n){2}"
                        + "javaparty: calls go by tcp, as --transport asks\n");
    }

    @Test
    @Tag("slow")
    void thirtyTwoNodesAllCallEachOther() throws Exception {
        assertThat(Fixtures.job(32, "-J-XX:TieredStopAtLevel=1", "Mesh", 1)
                        .run()
                        .assertSuccess()
                        .out()
                        .lines())
                .hasSize(32)
                .allMatch(line -> line.endsWith(" had 32"));
    }

    @Test
    void missingMpirunOrHostFileIsOneLine() throws Exception {
        Fixtures.job(2, "--host", "localhost", "Echo")
                .with("PATH", folder)
                .run()
                .assertOneLine(1, "no mpirun on the PATH");
        Fixtures.job(2, "--hostfile", "absent", "Echo").run().assertOneLine(1, "host file absent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Crash", "Crash$InInitializer", "Crash$Heir"})
    void mainStartsAndFailsAsUnderJava(String main) throws Exception {
        Result expected = Fixtures.plain(main).run();
        assertThat(expected.status()).isOne();
        assertThat(Fixtures.job(2, main).run()).isEqualTo(expected);
    }

    @Test
    @EnabledForJreRange(min = JAVA_25)
    void runsInstanceAndNoArgumentMains() throws Exception {
        Path source = Files.writeString(folder.resolve("Compact.java"), "void main() { IO.println(\"compact\"); }");
        Programs.javac(folder, List.of(source));
        assertThat(Command.javaparty("-np", 2, "-cp", folder, "Compact").run()).isEqualTo(Result.success("compact\n"));
        for (String main : List.of("NewMains$Both", "NewMains$Inherited", "NewMains$PrivateWithArguments")) {
            assertThat(Fixtures.job(1, main).run())
                    .isEqualTo(Fixtures.plain(main).run().assertSuccess());
        }
    }
}
