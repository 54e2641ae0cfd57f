package rmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that were compiled against the JDK alone run on KaRMI. */
class AgentTest {
    private static final String AGENT =
            "-javaagent:" + Path.of("target/karmi-agent.jar").toAbsolutePath();

    @TempDir
    Path home;

    record Outcome(int status, List<String> lines) {}

    @Test
    void differentialSuitePrintsTheSame() throws Exception {
        Side side = Side.asWritten(home.resolve("classes")).with(AGENT, "-Djava.rmi.dgc.leaseValue=2000");
        new DifferentialTest().printTheSame("the agent", side, side, home);
        assertThat(home.resolve(".karmi-secret"))
                .as("the secret, which only KaRMI makes")
                .isNotEmptyFile();
    }

    @Test
    void namedModuleNeedsOneMoreOption() throws Exception {
        Path module = Path.of("src/test/module");
        String classes = home.resolve("classes").toString();
        String[] arguments = {"-d", classes, module + "/module-info.java", module + "/shop/Shop.java"};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();

        assertThat(java(AGENT, "-p", classes, "-m", "shop/shop.Shop").lines())
                .singleElement()
                .asString()
                .endsWith("Add --add-modules jdk.unsupported.");
        assertThat(java(AGENT, "--add-modules", "jdk.unsupported", "-p", classes, "-m", "shop/shop.Shop"))
                .isEqualTo(
                        new Outcome(0, List.of("karmi.rmi.UnicastRemoteObject", "Receipt[total=7, host=127.0.0.1]")));
    }

    @Test
    void optionIsRefusedInOneLine() throws Exception {
        assertThat(java(AGENT + "=jrmp", "-version"))
                .isEqualTo(new Outcome(
                        2,
                        List.of("karmi: The agent takes no options, but got 'jrmp'. Set karmi.* properties with -D.")));
    }

    private Outcome java(String... words) throws Exception {
        return java(home, words);
    }

    static Outcome java(Path home, String... words) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Duser.home=" + home,
                "-Djava.rmi.server.hostname=127.0.0.1"));
        command.addAll(List.of(words));
        Path output = home.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
            return new Outcome(process.exitValue(), Files.readAllLines(output));
        } finally {
            process.destroyForcibly();
        }
    }
}
