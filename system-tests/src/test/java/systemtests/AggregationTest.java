package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The programs in {@code src/test/aggregated} print their round trips in braces. Apart from those, they print the same with
 * {@code --no-aggregate}.
 */
class AggregationTest {
    private static final Path PROGRAMS = Path.of("src/test/aggregated");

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
        Path single = compile("Stubs", "--no-aggregate");
        assertPrinted(
                "Stubs",
                "vector chain {3}",
                callServer(home, single, compile("Stubs")),
                callServer(home, single, single));
    }

    private static Result callServer(Path home, Path serving, Path calling) throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        try (Running server = stubs(home, serving).and("server", port).start()) {
            server.awaitOutput("ready\n");
            return stubs(home, calling).and("client", port).run();
        }
    }

    private static Command stubs(Path home, Path classes) throws Exception {
        return Command.java("-XX:TieredStopAtLevel=1", "-Duser.home=" + home, "-Djava.rmi.server.hostname=127.0.0.1")
                .and("-cp", classes + File.pathSeparator + Programs.libraries(), "Stubs");
    }
}
