package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/javaparty-bench}. Its figures are checked for sense, never for speed. */
@Tag("slow")
class NetworkBenchTest {
    private static final Path BENCH = Command.ROOT.resolve("bin/javaparty-bench");

    @TempDir
    Path home;

    private static List<JsonObject> pairsOf(Command command) throws Exception {
        String json =
                command.and("--seconds", 1, "--json").run().assertSuccess().out();
        return JsonParser.parseString(json).getAsJsonObject().getAsJsonArray("pairs").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private static String wayOf(JsonObject pair) {
        return pair.get("node") + " " + pair.get("host").getAsString() + " "
                + pair.get("transport").getAsString();
    }

    private static void assertComplete(JsonObject pair) {
        for (String contender : List.of("call", "socket")) {
            JsonObject latency = pair.getAsJsonObject(contender);
            assertThat(latency).as(pair.toString()).isNotNull();
            assertThat(latency.get("p99Micros").getAsDouble())
                    .isPositive()
                    .isBetween(
                            latency.get("p50Micros").getAsDouble(),
                            latency.get("p999Micros").getAsDouble());
            assertThat(pair.getAsJsonArray("bandwidth"))
                    .hasSize(5)
                    .allMatch(size -> size.getAsJsonObject()
                                    .getAsJsonObject(contender)
                                    .get("medianMBps")
                                    .getAsDouble()
                            > 0);
        }
    }

    @Test
    void startsTwoNodesByItselfAndPrintsTables() throws Exception {
        Path link = Files.createSymbolicLink(home.resolve("my bench"), BENCH);
        assertThat(Command.of(link, "--seconds=1", "-Duser.language=de")
                        .in(home)
                        .run()
                        .assertSuccess()
                        .out())
                .contains("to 1 of the other 1", "p99.9")
                .containsPattern("(?m)^ +1 +\\S+ +shm( +[0-9.]+){6}$")
                .containsPattern("each of the 2 nodes.*\\n.*allReduce.*\\n( +[0-9.]+){3}\\n")
                .containsPattern("(?m)^4096 KiB( +[0-9.]+ \\([0-9.]+-[0-9.]+\\)){2}$");
        // JUnit would warn of a link that leads out of its folder.
        Files.delete(link);
    }

    @Test
    void passesOptionsOnAndNamesTheTransportThatWasTaken() throws Exception {
        List<JsonObject> pairs = pairsOf(Command.of(BENCH, "-np", 4, "-Dkarmi.shm.directory=" + home.resolve("none")));
        assertThat(pairs).map(NetworkBenchTest::wayOf).allMatch(way -> way.matches("[13] \\S+ tcp"));
        assertThat(pairs).hasSize(2);
        assertComplete(pairs.get(0));
        assertThat(pairs.get(1).getAsJsonArray("bandwidth")).isEmpty();
    }

    @Test
    void refusesWhatItCannotMeasure() throws Exception {
        Command.of(BENCH, "-np", 1).run().assertOneLine(2, "one node", "-np 2");
        Command.of(BENCH, "--seconds", "1m").run().assertOneLine(2, "--seconds", "'1m'");
        Command.of(BENCH, "--seconds").run().assertOneLine(2, "--seconds");
        Command.of(BENCH, "--tls", "Hello").run().assertOneLine(2, "'Hello'");
        Command.of(BENCH, "--transport").run().assertOneLine(2, "--transport");
        Command.of(BENCH, "--jsn").run().assertOneLine(2, "--jsn");
        assertThat(Command.of(BENCH, "--help").run().assertSuccess().out()).contains("--seconds", "--json");
    }

    @Test
    void measuresWithinAndBetweenHostsUnderMpirun() throws Exception {
        try (Testbed testbed = new Testbed("bench", "mpirun")) {
            List<JsonObject> pairs = pairsOf(
                    testbed.command(home, "mpirun", "-x", "JAVA_HOME", "--bind-to", "none", "--host", "alpha:2,beta")
                            .and(BENCH));
            assertThat(pairs).map(NetworkBenchTest::wayOf).containsExactly("1 alpha shm", "2 beta tls");
            pairs.forEach(NetworkBenchTest::assertComplete);

            // The two nodes on beta have the only ports that the job may use there.
            Result result = testbed.command(home, BENCH, "--host", "alpha,beta:2", "--transport", "tcp")
                    .and("--no-tls", "--interface", "fd77::/64", "--ports", "7000-7001", "--seconds", 1)
                    .run();
            assertThat(result.assertSuccess().out())
                    .containsPattern("(?m)^ +1 +beta +tcp( +[0-9.]+){3}( +-){3}$")
                    .contains("Node 1 has no figures for the socket", "no free port");
            Testbed.assertNothingLeft(home);
        }
    }
}
