package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When a connection breaks or a node dies, every future completes and no asynchronous call runs twice. */
@Tag("slow")
class AsyncFaultsTest {
    private static List<String> withBrokenConnections(String scene) throws Exception {
        return AsyncPrograms.job(2, "--transport", "tcp", "-J--add-opens=java.base/sun.nio.ch=ALL-UNNAMED")
                .and("-J--add-opens=java.base/java.io=ALL-UNNAMED", "Breaks", scene)
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
    }

    @Test
    void batchesWhoseConnectionsBreakRunOnce() throws Exception {
        assertThat(withBrokenConnections("mended")).containsExactly("0 wrong, cuts: 10 10");
    }

    @Test
    void callFailsIfItsConnectionAlwaysBreaks() throws Exception {
        List<String> lines = withBrokenConnections("always");

        assertThat(lines).hasSize(3).endsWith("true", "0 ran");
        assertThat(lines.get(0)).contains("RemoteError", "Clerk.count may have run", "Node 1 cannot be reached");
    }

    private static List<String> withNodeOneKilled(Object... words) throws Exception {
        Result result = AsyncPrograms.job(3, "--keep-going").and(words).run();
        assertThat(result.status()).as(result.err()).isZero();
        return result.out().lines().toList();
    }

    @Test
    void callsToADeadNodeFail() throws Exception {
        List<String> lines = withNodeOneKilled(
                "-Djp.async.maxStartedBytes=1000000", "-Djp.async.maxReceivedBytes=100000", "Deaths", "to");

        assertThat(lines).hasSize(8).startsWith("Desk.awaitOpening").endsWith("null", "30 done");
        assertThat(lines.get(1)).contains("RemoteError", "Desk.awaitOpening may have run", "Node 1", "SIGKILL");
        assertThat(lines.get(2)).contains("RemoteError", "Desk.take has not run", "Node 1", "SIGKILL");
        assertThat(lines.get(3)).isEqualTo("done: false");
        assertThat(lines.get(4)).as("the group, whose other member still waits").isEqualTo(lines.get(1));
        assertThat(lines.get(5)).startsWith("true ").contains("Desk.open has not run", "Node 1", "SIGKILL");
    }

    @Test
    void waitingCallsOfADeadNodeAreDropped() throws Exception {
        assertThat(withNodeOneKilled("-Djp.async.maxReceivedBytes=100000", "Deaths", "from"))
                .containsExactly("done", "3 ran");
    }

    @Test
    void orderOutlivesTheNodeThatPassedCallsOn() throws Exception {
        List<String> lines = withNodeOneKilled("Deaths", "through");

        assertThat(lines).hasSize(3).endsWith("done first;next;");
        assertThat(lines.subList(0, 2)).allSatisfy(line -> assertThat(line).contains("Diary.note", "SIGKILL"));
    }
}
