package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The programs in {@code src/test/placement} wait for the moves that they expect, so a move that never comes times out. */
@Tag("slow")
class AdaptivePlacementTest {
    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("placement-programs");
        try (Stream<Path> sources = Files.list(Path.of("src/test/placement"))) {
            Programs.jpc(classes, sources.toList());
        }
    }

    private static Result run(int nodes, Object... words) throws Exception {
        return Command.optimizedJob("-np", nodes, "--placement", "adaptive", "-cp", classes)
                .and(words)
                .run();
    }

    @Test
    void objectsFollowTheirCallersAndThenAllIsQuiet() throws Exception {
        assertThat(run(3, "Follows").assertSuccess().out().lines())
                .containsExactly(
                        "counts: true true true true",
                        "resident: [1]",
                        "followed: true",
                        "group: true",
                        "collected",
                        "asleep");
    }

    @Test
    void objectsThatAMoveWouldChangeStay() throws Exception {
        List<String> lines = run(2, "-J-Xmx72m", "-Djp.placement.log=true", "Stays")
                .assertSuccess()
                .out()
                .lines()
                .toList();

        assertThat(lines).hasSize(15);
        assertThat(lines.subList(0, 13)).allMatch(line -> line.contains(" stays on node 0, because "));
        assertThat(lines.get(0)).startsWith("Hooked").endsWith("a Stays$Noisy, which has a method writeObject");
        assertThat(lines.get(1)).endsWith("a Stays$Memo, which would lose its transient field known");
        assertThat(lines.get(2)).contains("java.util.concurrent.ThreadPoolExecutor");
        assertThat(lines.get(3)).contains("java.util.HashMap$KeySet");
        assertThat(lines.get(4)).contains("uses the static variable Stays.REGISTRY");
        assertThat(lines.get(5)).endsWith("Stays$Threaded calls java.lang.Thread.<init>");
        assertThat(lines.get(6)).endsWith("which is a lambda");
        assertThat(lines.get(7)).endsWith("which is an inner object of its own code");
        assertThat(lines.get(8)).endsWith("compares with Stays$Link.END by identity");
        assertThat(lines.get(9)).endsWith("Stays.tickets, of which each node has its own copy");
        assertThat(lines.get(10)).contains("uses the static variable Stays$Counters.ALL");
        assertThat(lines.get(11)).endsWith("one of its locks is held");
        assertThat(lines.get(12)).contains("do not pay for moving");
        assertThat(lines.get(13)).isEqualTo("Harmless moved from node 0 to node 1");
        assertThat(lines.get(14)).isEqualTo("[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]");
    }

    @Test
    void workersStaySpread() throws Exception {
        assertThat(run(3, "Workers")).isEqualTo(Result.success("[0, 1, 2]\n[0, 1, 2]\nspread again\n"));
    }

    @Test
    void placementOutlivesANode() throws Exception {
        Result result = run(3, "--keep-going", "Outlives");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).isEqualTo("both have moved\n");
        assertThat(result.err()).contains("Node 2").doesNotContain("Exception", "RemoteError");
    }
}
