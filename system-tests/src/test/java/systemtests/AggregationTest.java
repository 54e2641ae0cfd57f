package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The programs in {@code src/test/aggregated} print their round trips in braces. Apart from those, they print the same with
 * {@code --no-aggregate}, or with aggregation turned off in the agent.
 */
@Tag("slow")
class AggregationTest {
    private static final Path PROGRAMS = Path.of("src/test/aggregated");
    private static final byte JAVA_1_4 = 48;

    private static Path compile(String program, String... options) throws Exception {
        Path classes = Programs.emptyFolder(program + String.join("", options));
        Programs.jpc(classes, List.of(PROGRAMS.resolve(program + ".java")), options);
        return classes;
    }

    private static void assertPrinted(String program, String singleCount, Result aggregated, Result single)
            throws Exception {
        String expected = Files.readString(PROGRAMS.resolve(program + ".out"));
        assertThat(aggregated).isEqualTo(Result.success(expected));
        assertThat(single.assertSuccess().out()).contains(singleCount);
        assertThat(withoutCounts(single.out())).isEqualTo(withoutCounts(expected));
    }

    private static String withoutCounts(String printed) {
        return printed.replaceAll("\\{\\w*}", "{}");
    }

    @Test
    void remoteClassesTakeFewerRoundTripsAndMeanTheSame() throws Exception {
        assertPrinted("Trips", "vector chain {3}", runJob("Trips"), runJob("Trips", "--no-aggregate"));
    }

    @Test
    void valuesKeepTheirIdentityAndAreRebuiltAsInSingleCalls() throws Exception {
        assertPrinted("Values", "unused string stays {3}", runJob("Values"), runJob("Values", "--no-aggregate"));
    }

    private static Result runJob(String program, String... options) throws Exception {
        return Command.javaparty("-np", 3, "-cp", compile(program, options), program)
                .run();
    }

    @Test
    void stubsDoToo(@TempDir Path home) throws Exception {
        Path plain = javac("Stubs");
        try (RmiServer server = new RmiServer(home, "Stubs", plain)) {
            Result single = server.call("-cp", withLibraries(compile("Stubs", "--no-aggregate")));
            assertPrinted("Stubs", "vector chain {3}", server.call("-cp", withLibraries(compile("Stubs"))), single);
            assertPrinted("Stubs", "vector chain {3}", server.call(RmiServer.AGENT, "-cp", plain), single);
        }
    }

    @Test
    void agentAggregatesWhatJavacHasCompiled(@TempDir Path home) throws Exception {
        Path classes = javac("Mud");
        try (RmiServer server = new RmiServer(home, "Mud", classes)) {
            Result single = server.call(RmiServer.AGENT, "-Dkarmi.aggregate=false", "-cp", classes);
            assertThat(single.out()).contains("chain {5}");
            Result explained = server.call(RmiServer.AGENT, "-Dkarmi.explainAggregation=true", "-cp", classes);
            assertPrinted("Mud", "look {7}", new Result(explained.status(), explained.out(), ""), single);
            assertThat(explained.err())
                    .containsPattern("karmi: Mud.java:\\d+: 7 calls travel together: Place.getServer");
        }
    }

    @Test
    void soDoJpcAndTheRewritingOfAJar(@TempDir Path home) throws Exception {
        Result expected = Result.success(Files.readString(PROGRAMS.resolve("Mud.out")));
        Path classes = javac("Mud", "old", "--release", "9", "-XDstringConcat=inline");
        byte[] client = Files.readAllBytes(classes.resolve("Client.class"));
        client[7] = JAVA_1_4;
        Files.write(classes.resolve("Client.class"), client);
        Path jar = home.resolve("mud.jar");
        Path rewritten = home.resolve("rewritten mud.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        assertThat(Command.java("-jar", RmiPrograms.AGENT, jar, rewritten).run())
                .isEqualTo(Result.success(""));

        try (RmiServer server = new RmiServer(home, "Mud", classes)) {
            assertThat(server.call("-cp", rewritten + File.pathSeparator + RmiPrograms.AGENT))
                    .isEqualTo(expected);
            assertThat(server.call(RmiServer.AGENT, "-cp", rewritten)).isEqualTo(expected);
            assertThat(server.call(RmiServer.AGENT, "-cp", withLibraries(compile("Mud"))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void filterOfOneObjectDoesNotReplaceTheJvmsForAnother(@TempDir Path home) throws Exception {
        Path classes = javac("Mud", "filtered");
        try (RmiServer server = new RmiServer(home, "Mud", classes, "-Djdk.serialFilter=!java.util.BitSet")) {
            assertThat(server.call(RmiServer.AGENT, "-cp", classes).out())
                    .contains("look {1}", "with another filter {2}: class java.rmi.ServerException");
        }
    }

    private static Path javac(String program) throws Exception {
        return javac(program, "javac");
    }

    private static Path javac(String program, String folder, String... options) throws Exception {
        Path classes = Programs.emptyFolder(program + "-" + folder);
        List<String> words = new ArrayList<>(List.of(options));
        words.addAll(List.of("-proc:none", "-cp", Programs.libraries(), "-d", classes.toString()));
        words.add(PROGRAMS.resolve(program + ".java").toString());
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(System.out, System.err, words.toArray(new String[0])))
                .isZero();
        return classes;
    }

    private static String withLibraries(Path classes) throws Exception {
        return classes + File.pathSeparator + Programs.libraries();
    }
}
