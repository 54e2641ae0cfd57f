package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs that are large enough for some nodes to relay for others. */
@Tag("slow")
class NodeTreeTest {
    static void assertAllPrinted(Result result, int dead) {
        String lines = IntStream.range(0, 400)
                .mapToObj(i -> i + (i % 50 == 0 ? " padded\n" : "\n"))
                .collect(Collectors.joining());
        assertThat(result.out().replace(" ".repeat(100_000), " padded"))
                .as(result.err())
                .isEqualTo(lines + "the same answers: true\nlanguages: [ko]\nmissing from a dump: " + dead + "\n");
    }

    @Test
    void printsKeepTheirOrderAndEveryNodeIsReached() throws Exception {
        assertAllPrinted(Fixtures.job(9, "Relays", "CONT").run().assertSuccess(), 0);
    }

    @Test
    void aFrozenNodeBelowARelayIsTheOneNamed() throws Exception {
        try (Running job = Fixtures.job(7, "--node-timeout", "4s", "Linger").start()) {
            long victim = EndOfJobTest.nodesOf(job)[6];
            Running.signal("STOP", victim);
            Result result = job.awaitEnd();
            new Result(result.status(), "", result.err())
                    .assertOneLine(1, "Node 6 (", "pid " + victim + ") has been silent for 4 s");
        }
    }

    /** {@code ClusterTest} kills the relay. */
    @Test
    void theLivingLoseNoPrintWithAFrozenRelay() throws Exception {
        Result result = Fixtures.job(7, "--keep-going", "--node-timeout", "5s", "Relays", "STOP")
                .run();
        assertAllPrinted(result, 1);
        new Result(result.status(), "", result.err())
                .assertOneLine(0, "Node 1 (", "has been silent for 5 s. The job goes on without it.");
    }
}
