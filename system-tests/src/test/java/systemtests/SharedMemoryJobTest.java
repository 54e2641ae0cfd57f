package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shared arrays in real jobs: with small heaps, beside the other features, with races, and when a node dies. */
@Tag("slow")
class SharedMemoryJobTest {
    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("memory");
        try (Stream<Path> sources = Files.list(Path.of("src/test/memory"))) {
            Programs.jpc(classes, sources.toList());
        }
    }

    private static Result run(int nodes, Object... words) throws Exception {
        return Command.job("-np", nodes, "-cp", classes).and(words).run();
    }

    @Test
    void aMatrixCanBeTwiceAsLargeAsANodesHeap() throws Exception {
        assertThat(run(4, "-J-Xmx64m", "LargeMatrix")).isEqualTo(Result.success("true\n".repeat(3)));
    }

    @Test
    void arraysThatNoNodeRefersToAreCollected() throws Exception {
        assertThat(run(3, "-J-Xmx64m", "Garbage")).isEqualTo(Result.success("300 100 100 100\n"));
    }

    @Test
    void aFullHeapLosesNoWrite() throws Exception {
        assertThat(run(2, "-J-Xmx128m", "FullHeap")).isEqualTo(Result.success("true 100003\n"));
    }

    @Test
    void writesShowThroughTheOtherFeatures() throws Exception {
        Result result = run(3, "-Djp.cache.log=true", "Together");
        assertThat(result.out()).as(result.err()).isEqualTo("""
                moved 2 true
                in a loop 2450
                asynchronous 4 [3]
                cached 6
                not cached 0
                interrupted 5
                polled 7
                at the end 9
                """);
        assertThat(result.err().lines())
                .hasSize(2)
                .anyMatch(line -> line.contains("Accounts is not cached, because it holds a shared array"))
                .anyMatch(
                        line -> line.contains("Guard is not cached, because its method total may read a shared array"));
    }

    @Test
    void aRaceIsReportedOnceAndShowsInTheProfile(@TempDir Path folder) throws Exception {
        Path report = folder.resolve("report.html");
        Result result = run(3, "--profile", report, "Racing");
        assertThat(result.out()).as(result.err()).isEqualTo("20 true\n");
        assertThat(result.err().lines())
                .singleElement()
                .asString()
                .contains("both wrote element 7 of cells (Racing.java:31) with no synchronization");
        assertThat(Files.readString(report)).containsSubsequence("Shared arrays", "cells (Racing.java:31)", "Leave it");
    }

    @Test
    void onlyWhatDiedWithANodeIsLost() throws Exception {
        Result result = run(3, "--keep-going", "LostRows");
        assertThat(result.out()).as(result.err()).isEqualTo("""
                died
                3 4
                A part of the shared array matrix (LostRows.java:14) is lost: Node 2
                """);
        assertThat(result.status()).isZero();
    }
}
