package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the {@code Bank} fixture while its connections are reset, its nodes paused, strangers call, and two tellers' nodes are
 * killed. {@code -Dsoak.seconds} sets how long, and {@code -Dsoak.seed} the choices; timing stays the machine's.
 */
@Tag("slow")
class SoakTest {
    private static final int SECONDS = Integer.getInteger("soak.seconds", 12);
    private static final long SEED = Long.getLong("soak.seed", 6);
    private static final int BRANCHES = 3;
    private static final int NODES = 5;
    private static final String PORTS = "( dport >= :7400 and dport <= :7409 )";

    /** What an audit says of each branch's node, and by how much its least may rise. */
    private static final List<String> MEASURES = List.of("threads", "descriptors", "KiB of heap");

    private static final int[] SLACK = {10, 60, 4096};

    @TempDir
    Path home;

    private final Random random = new Random(SEED);

    /** Those since the last death. */
    private final List<long[]> audits = new ArrayList<>();

    private int asked;
    private int resets;

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void totalNeverChangesAndNothingPilesUp() throws Exception {
        try (Testbed testbed = new Testbed("soak", "ss", "bash");
                Running job = testbed.command(home, Testbed.javaparty())
                        .and("-np", NODES, "--keep-going", "--node-timeout", "20s", "--ports", "7400-7409")
                        .and("--transport", SEED % 2 == 0 ? "tcp" : "shm", "-J-Xmx128m", "Bank", SEED)
                        .start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            long start = System.nanoTime();
            int alive = NODES;
            for (double part = 0;
                    part < 1 || alive > BRANCHES || audits.size() < 9;
                    part = (System.nanoTime() - start) / 1e9 / SECONDS) {
                if (alive > BRANCHES && part > 0.125 * (NODES - alive + 1)) {
                    testbed.shell(home, "kill -s KILL " + nodes[--alive]);
                    // A death lowers the load, which would hide a leak.
                    audits.clear();
                }
                for (int i = 0; i < 4; i++) {
                    injectFault(testbed, nodes[random.nextInt(alive)]);
                }
                audit(job);
            }
            Result result = job.finish();
            assertThat(result.out()).doesNotContain("FAULT");
            assertThat(result.err().lines()).hasSize(NODES - alive).allMatch(line -> line.contains("SIGKILL"));
            String summary = result.out().substring(result.out().indexOf("closed"));
            assertThat(summary)
                    .matches(
                            "closed with 12000 after [1-9]\\d* transfers, [1-9]\\d* moves and [1-9]\\d* failed calls\n");
            assertThat(result.status()).isZero();
            System.out.printf("Seed %d, %d audits, %d connections reset: %s", SEED, asked, resets, summary);
            assertThat(resets).isPositive();
            assertFlat();
            Testbed.assertNothingLeft(home);
        }
    }

    private void injectFault(Testbed testbed, long node) throws Exception {
        int port = 7400 + random.nextInt(NODES);
        switch (random.nextInt(8)) {
            case 0 ->
                testbed.shell(
                        home, "kill -s STOP %d; sleep 0.%d; kill -s CONT %1$d".formatted(node, random.nextInt(4)));
            // The port may be a dead node's.
            case 1 ->
                testbed.shell(
                        home, "bash -c 'head -c 999 /dev/urandom >/dev/tcp/127.0.0.1/" + port + "' 2>/dev/null || :");
            case 2, 3, 4 -> resets += testbed.reset(home, "dport = :" + port);
            default -> resets += testbed.reset(home, PORTS);
        }
    }

    private void audit(Running job) throws Exception {
        job.type("\n");
        String end = " audit " + ++asked + ".\n";
        String out = job.awaitOutput(end);
        String line = out.substring(out.lastIndexOf("total "), out.indexOf(end));
        assertThat(line).startsWith("total 12000 ");
        audits.add(Stream.of(line.split(" ")).skip(2).mapToLong(Long::parseLong).toArray());
    }

    /** Garbage and the threads of callers that have just ended come and go, so each third of the audits counts with its least. */
    private void assertFlat() {
        int third = audits.size() / 3;
        for (int column = 0; column < BRANCHES * MEASURES.size(); column++) {
            long early = least(audits.subList(third, 2 * third), column);
            long late = least(audits.subList(2 * third, audits.size()), column);
            String what = MEASURES.get(column % MEASURES.size()) + " on node " + column / MEASURES.size();
            System.out.printf("%s: %d, %d, %d%n", what, least(audits.subList(0, third), column), early, late);
            assertThat(late).as(what).isLessThanOrEqualTo(early + SLACK[column % MEASURES.size()]);
        }
    }

    private static long least(List<long[]> rows, int column) {
        return rows.stream().mapToLong(row -> row[column]).min().orElseThrow();
    }
}
