package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.JRE.JAVA_21;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    @Test
    void bothStreamsAreInCausalOrder() throws Exception {
        String expected = IntStream.range(0, 600).mapToObj(i -> i + "\n").collect(Collectors.joining());
        assertThat(Fixtures.job(3, "Prints", "order").merged().run()).isEqualTo(Result.success(expected));
    }

    @Test
    void largePrintsIntoAPipeAreNeverSplit() throws Exception {
        Result result = Fixtures.job(3, "Prints", "large").merged().run().assertSuccess();
        assertThat(result.out()
                        .lines()
                        .map(line ->
                                line.length() + " of " + line.chars().distinct().count()))
                .hasSize(6 * 12)
                .containsOnly("200000 of 1");
    }

    @Test
    void descriptorOfTheInputCannotBeReadOnAnotherNode() throws Exception {
        Result result = Fixtures.job(2, "Prints", "descriptor").run("Ada\n");
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("java.io.IOException: Stream Closed");
        assertThat(result.status()).isOne();
    }

    @Test
    void promptShowsAtOnceAndAllNodesShareTheInput() throws Exception {
        try (Running job = Fixtures.job(2, "Prints", "prompt").start()) {
            job.awaitOutput("Name? ");
            job.type("Ada\n");
            assertThat(job.awaitEnd()).isEqualTo(Result.success("Name? A-da\n"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"C.UTF-8", "C"})
    void everyKindOfPrintGivesJavasBytes(String locale) throws Exception {
        Result once = Fixtures.plain("Samples").with("LC_ALL", locale).run();
        assertThat(once.status()).as(once.err()).isZero();
        assertThat(Fixtures.job(2, "Prints", "samples").with("LC_ALL", locale).run())
                .isEqualTo(new Result(0, once.out().repeat(2), once.err().repeat(2)));
    }

    @Test
    void tagsNameTheNodeOfEachLine() throws Exception {
        assertThat(Fixtures.job(2, "--tag-output", "Prints", "lines").run())
                .isEqualTo(new Result(0, "[0] one\n[0] two\n[1] three four\n[1] \n", "[1] five\n"));
    }

    @Test
    void closedPipeShowsAsAnError() throws Exception {
        Command job = Command.of("sh", "-c", "\"$@\" | head -n 1", "sh", Command.ROOT.resolve("bin/javaparty"));
        assertThat(job.and("-np", 2, "-cp", Fixtures.classes(), "Prints", "untilError")
                        .run())
                .isEqualTo(Result.success("yes\n"));
    }

    @Test
    void printAtTheEndOfTheStackLeavesTheOutputUsable() throws Exception {
        assertThat(Fixtures.job(2, "-J-Xss512k", "Prints", "overflow").run())
                .isEqualTo(Result.success("caught\nanother thread\n"));
    }

    @Test
    void printNeedNotFitInTheHeapOfNodeZero() throws Exception {
        Result result = Fixtures.job(2, "-J-Xmx64m", "Prints", "crowded").run();
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out().length()).isEqualTo(30 << 20);
    }

    @Test
    @EnabledForJreRange(min = JAVA_21)
    void interruptedVirtualThreadCanPrint() throws Exception {
        assertThat(Fixtures.job(2, "Prints", "virtual").run()).isEqualTo(Result.success("first\ntrue\nlast\n"));
    }
}
