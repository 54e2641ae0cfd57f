package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** At each limit, asynchronous calls wait while that can help, and are refused when it cannot. */
@Tag("slow")
class AsyncLimitsTest {
    private static final String SHORT_STALL = "-Djp.async.stallMillis=600";

    private static List<String> linesOf(int nodes, Object... words) throws Exception {
        return AsyncPrograms.job(nodes, words)
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
    }

    @Test
    void callsThatSleepTakeTurns() throws Exception {
        assertThat(linesOf(1, SHORT_STALL, "-Djp.async.maxThreads=20", "Crowds", "sleepers", 500))
                .containsExactly("520 done", "most at once: 20");
    }

    @Test
    void callsThatWaitForEachOtherAreRefused() throws Exception {
        assertThat(linesOf(2, SHORT_STALL, "-Djp.async.maxThreads=8", "Crowds", "waiters", 100))
                .containsExactly(
                        "jp.lang.RemoteError: The asynchronous call of Desk.awaitOpening has not run: Node 1 runs as many"
                                + " calls as -Djp.async.maxThreads=8 allows, and none has ended for 600 ms, so they may be"
                                + " waiting for this one. Raise that limit, or -Djp.async.stallMillis=600 if they are only"
                                + " slow.",
                        "8 ran, and then: done");
    }

    @Test
    void startsAreRefusedWhileTheirThreadHoldsWhatTheCallsNeed() throws Exception {
        List<String> lines = linesOf(2, SHORT_STALL, "-Djp.async.maxStartedBytes=100000", "Crowds", "monitor");

        assertThat(lines).hasSize(4).startsWith("21 done", "9 done").endsWith("29 ran");
        assertThat(lines.get(2))
                .startsWith("991 jp.lang.RemoteError")
                .contains("Desk.take has not run", "node 0", "-Djp.async.maxStartedBytes=100000");
    }

    @Test
    void fullNodeRefusesWhenItsCallsNeverEnd() throws Exception {
        List<String> lines = linesOf(2, SHORT_STALL, "-Djp.async.maxReceivedBytes=100000", "Crowds", "backlog");

        assertThat(lines).hasSize(3).startsWith("5 done").endsWith("4 ran, and then: done");
        assertThat(lines.get(1))
                .startsWith("16 jp.lang.RemoteError")
                .contains("Desk.take has not run", "node 1", "-Djp.async.maxReceivedBytes=100000");
    }

    @Test
    void floodedNodeHoldsItsSendersBack() throws Exception {
        assertThat(linesOf(4, "-J-Xmx48m", "-Djp.async.maxStartedBytes=20000000", "Crowds", "flood"))
                .containsExactly("done", "363 ran");
    }

    @Test
    void stringsInsideArgumentsAreWeighed() throws Exception {
        assertThat(linesOf(2, "-J-Xmx48m", "Loads", "heavy")).containsExactly("301 done");
    }

    @Test
    void valueThatCannotTravelFailsOnlyItsOwnCall() throws Exception {
        List<String> lines = linesOf(2, "Loads", "unreadable");

        assertThat(lines).hasSize(6).endsWith("9 done", "9 ran");
        assertThat(lines.get(0)).contains("Desk.take has not run", "node 1 could not read", "not here");
        assertThat(lines.get(1)).contains("Desk.take has not run", "node 0 could not write", "not twice");
        assertThat(lines.get(2)).contains("has run, but its result", "node 0 could not read", "not here");
        // An exception arrives without the fields whose hooks fail.
        assertThat(lines.get(3)).isEqualTo("Loads$Complaint");
    }

    @Test
    void manyThreadsShareOneBudget() throws Exception {
        assertThat(linesOf(1, "-J-Xmx48m", "Crowds", "threads")).containsExactly("300 ran");
    }

    @Test
    void callbacksAreNeverRefused() throws Exception {
        assertThat(linesOf(1, "-Djp.async.stallMillis=200", "-Djp.async.maxThreads=2", "Crowds", "callbacks"))
                .containsExactly("6 done");
    }

    @Test
    void badSettingIsNamedAtEveryStart() throws Exception {
        assertThat(linesOf(1, "Crowds", "bad"))
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains("-Djp.async.maxThreads", "'many'"));
    }
}
