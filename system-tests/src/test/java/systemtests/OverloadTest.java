package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short of descriptors or threads, a call goes through or fails with the cause, long before the node time-out. */
@Timeout(60)
@Tag("slow")
class OverloadTest {
    private static List<String> with256Files(Object... words) throws Exception {
        return Command.of("sh", "-c", "ulimit -n 256 && exec \"$@\"", "sh", Command.ROOT.resolve("bin/javaparty"))
                .and("-J-XX:TieredStopAtLevel=1", "-np", 2, "--node-timeout", "300s", "-cp", Fixtures.classes())
                .and(words)
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "udp"})
    void blockedCallTakesOneDescriptor(String transport) throws Exception {
        assertThat(with256Files("--transport", transport, "Overload", "blocked", 140))
                .containsExactly("140 done");
    }

    @Test
    void callsThatEndTakeTurns() throws Exception {
        assertThat(with256Files("Overload", "brief", 600)).containsExactly("600 done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"monitor", "lock"})
    void holderKeepsItsConnectionToReleaseWith(String kind) throws Exception {
        assertThat(with256Files("Overload", kind, 500)).containsExactly("500 done");
    }

    @Test
    void callsBehindBlockedOnesFailAndTheJobEndsNormally() throws Exception {
        assertThat(with256Files("Overload", "stuck", 500))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line).contains("Hall.await", "open files (ulimit -n is 256)"));
    }

    @Test
    void serverWhoseProgramHoldsAllFilesSaysSo() throws Exception {
        assertThat(with256Files("Overload", "fullServer", 10))
                .singleElement()
                .asString()
                .contains("node 1", "it has run out of open files (ulimit -n is 256)");
    }

    @Test
    void jobWhoseProgramHoldsAllFilesEndsNormally() throws Exception {
        assertThat(with256Files("Overload", "fullAtExit", 0)).isEmpty();
    }

    @Test
    void refusedCallsLeaveNoGarbage() throws Exception {
        List<String> lines = with256Files("-Dkarmi.maxThreads=4", "Overload", "refused", 3);

        assertThat(lines).hasSize(4).startsWith("kept: 100").endsWith("3 done", "all collected");
        assertThat(lines.get(1)).startsWith("4 ").contains("-Dkarmi.maxThreads=4");
    }
}
