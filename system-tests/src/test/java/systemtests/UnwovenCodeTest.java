package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Code that jpc did not compile, and the agent that a job gets for it. */
@Timeout(120)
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
    void readingAStaticVariableInitializesItsClassOnASingleNodeToo() throws Exception {
        Path classes = Programs.emptyFolder("unwoven-alone");
        String classPath = Programs.libraries() + File.pathSeparator + classes;
        Programs.jpc(classes, List.of(SOURCES.resolve("Account.java")));
        Programs.javac(classes, List.of(SOURCES.resolve("Opened.java")), classPath);
        String agent = "-javaagent:" + Command.ROOT.resolve("jp-runtime/target/jp-runtime.jar");

        assertThat(Command.job("-np", 1, "-cp", classes, "Opened").run()).isEqualTo(Result.success("5\n"));
        assertThat(Command.java(agent, "-cp", classPath, "Opened").run()).isEqualTo(Result.success("5\n"));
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
