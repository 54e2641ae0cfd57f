package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Steers {@code src/test/multicast/Quotes.java} on a {@link Testbed}, whose bridges no datagram can leave. */
@Tag("slow")
class MulticastTest extends LeavesNothing {
    private static final Pattern COUNT = Pattern.compile("(\\w+)=(\\d+)");

    @AutoClose
    private static Testbed testbed;

    private static Path classes;

    @BeforeAll
    static void build() throws Exception {
        testbed = new Testbed("multicast", List.of("delta"), "mpirun");
        classes = Programs.emptyFolder("Quotes");
        Programs.jpc(classes, List.of(Path.of("src/test/multicast/Quotes.java")));
    }

    /** The leases outlast the test, so a write ends only if every reader is told. */
    private Running quotes(int readers, Object... options) throws Exception {
        return testbed.command(home, Command.ROOT.resolve("bin/javaparty"), "-cp", classes)
                .and("-J-XX:TieredStopAtLevel=1", "-Dkarmi.cache.leaseMillis=600000")
                .and(options)
                .and("Quotes", readers)
                .start();
    }

    /** Asserts that the goals were met without a stale read, and returns all counts of the step. */
    private static Map<String, Long> step(Running job, int number, Map<String, Integer> goals) throws Exception {
        job.type(goals.entrySet().stream()
                .map(goal -> goal.getKey() + " " + goal.getValue())
                .collect(Collectors.joining(" ", "", "\n")));
        String line =
                job.awaitOutput(" in step " + number + "\n").lines().toList().get(number - 1);
        Map<String, Long> counts = COUNT.matcher(line)
                .results()
                .collect(Collectors.toMap(count -> count.group(1), count -> Long.parseLong(count.group(2))));
        assertThat(counts).containsEntry("stale", 0L);
        goals.forEach((name, least) -> assertThat(counts.get(name)).as(line).isGreaterThanOrEqualTo(least));
        return counts;
    }

    private static void assertMembers(Running job, Boolean... nodes) throws Exception {
        assertThat(job.finish().assertSuccess().out()).endsWith("members " + List.of(nodes) + "\n");
    }

    @Test
    void lostDatagramsAreRepairedOrReplacedByCallsAndANodeThatCachesNothingStaysOut() throws Exception {
        try (Running job = quotes(3, "--host", "alpha:2,beta:2,gamma", "-Dkarmi.cache.multicastLoss=0.2")) {
            Map<String, Long> counts = step(job, 1, Map.of("acknowledged", 300, "repairs", 3, "timeouts", 3));
            assertThat(counts.get("multicasts")).isLessThanOrEqualTo(counts.get("writes"));
            assertMembers(job, true, true, true, true, false);
        }
    }

    @Test
    void callsTakeOverWheneverTheNetworkDoesNotCarryMulticast() throws Exception {
        floodToDelta("off");
        try (Running job = quotes(2, "--host", "alpha,delta:2", "--interface", "eth0")) {
            assertThat(step(job, 1, Map.of("calls", 100, "multicasts", 2)))
                    .containsEntry("acknowledged", 0L)
                    .containsEntry("timeouts", 0L);
            floodToDelta("on");
            step(job, 2, Map.of("acknowledged", 100));
            floodToDelta("off");
            assertThat(step(job, 3, Map.of("calls", 100)).get("timeouts")).isLessThan(40);
            assertMembers(job, true, true, true);
        }
    }

    /** Without a querier, the bridge forwards multicast only by flooding. */
    private void floodToDelta(String state) throws Exception {
        testbed.shell(home, "ip link set delta0 type bridge_slave mcast_flood " + state);
    }

    @Test
    void twoJobsShareHostsAndPortsOverIpv6() throws Exception {
        assumeTrue(Command.SLOW);
        Object[] options = {"--host", "beta,gamma:2", "--interface", "eth1", "--ports", "7500-7507"};
        try (Running first = quotes(2, options);
                Running second = quotes(2, options)) {
            step(first, 1, Map.of("acknowledged", 50));
            step(second, 1, Map.of("acknowledged", 50));
            assertThat(testbed.shell(home, "ip netns exec beta ss -Huan 'sport >= 7500 and sport <= 7507'"))
                    .hasLineCount(4)
                    .contains("[ff18::", "[fd77::2]:7500", "[fd77::2]:7501");
            assertMembers(first, true, true, true);
            assertMembers(second, true, true, true);
        }
    }

    @Test
    void loneReaderIsCalled() throws Exception {
        assumeTrue(Command.SLOW);
        try (Running job = quotes(1, "--host", "alpha,beta")) {
            assertThat(step(job, 1, Map.of("writes", 200))).containsEntry("multicasts", 0L);
            assertMembers(job, true, true);
        }
    }

    @Test
    void jobOnOneHostStaysOut() throws Exception {
        assertOnlyCalls("-np", 2, "--interface", "br0");
    }

    @Test
    void encryptedJobStaysOut() throws Exception {
        assertOnlyCalls("--host", "alpha,beta", "--tls");
    }

    @Test
    void settingTurnsItOff() throws Exception {
        assumeTrue(Command.SLOW);
        assertOnlyCalls("--host", "alpha,beta", "-Dkarmi.cache.multicast=false");
    }

    @Test
    void nodeWithoutAFreePortDoesWithout() throws Exception {
        assumeTrue(Command.SLOW);
        try (Running job = quotes(2, "--host", "alpha,beta,gamma", "--transport", "udp", "--ports", "7600-7600")) {
            assertThat(step(job, 1, Map.of("writes", 200))).containsEntry("multicasts", 0L);
            job.finish().assertSuccess();
        }
    }

    private void assertOnlyCalls(Object... options) throws Exception {
        try (Running job = quotes(1, options)) {
            assertThat(step(job, 1, Map.of("writes", 50))).containsEntry("multicasts", 0L);
            assertMembers(job, false, false);
        }
    }
}
