package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code near the limits of a class file, as generators write it. */
@Tag("slow")
class LargeMethodsTest {
    private static final String PROGRAM = """
            remote class Cell {
                int[] a = new int[2];
                int add(int x) { return a[0] += x; }
                void put(int x) { a[0] += x; }
            }
            public class Big {
                static int zero() { Thread.onSpinWait(); return 0; }
                public static Object result() {
                    Cell c = new Cell();
                    %s
                    return c.a[0];
                }
                %s
            }
            """;

    private final Workbench bench;

    LargeMethodsTest(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    /** Puts each copy's number in place of {@code #}. */
    private static String repeat(int times, String code) {
        return IntStream.range(0, times)
                .mapToObj(i -> code.replace("#", Integer.toString(i)))
                .collect(Collectors.joining("\n"));
    }

    private Path write(String statements, String members) throws Exception {
        return bench.write("Big.java", PROGRAM.formatted(statements, members));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1500 | 1500 | c.add(1);",
                "6000 | 6000 | c.put(1);",
                "1500 | 1500 | int v# = c.add(1);",
                " 750 | 1500 | c.put(1); c.put(1); zero();",
                " 750 | 1500 | for (int i = 0; i < 2; i++) c.put(1);",
                " 750 | 1500 | try { c.put(1); c.put(1); } catch (RuntimeException e) { zero(); }",
                " 500 |  500 | c.a[zero()] += 1 + zero();",
                " 500 |  500 | synchronized (c) { c.put(1); }"
            })
    void aLongMethodCompilesAndRuns(int times, int sum, String statement) throws Exception {
        bench.compile(write(repeat(times, statement), ""));
        assertThat(bench.resultOf("Big")).isEqualTo(sum);
    }

    @Test
    void soDoesALongLoop() throws Exception {
        bench.compile(write("for (int i = 0; i < 2; i++) {" + repeat(1500, "c.put(1);") + "}", ""));
        assertThat(bench.resultOf("Big")).isEqualTo(3000);
    }

    @Test
    void aClassWithNoRoomForScriptsGoesWithout() throws Exception {
        String runs = repeat(7000, "static void run#(Cell c) { c.put(#); c.put(1); }");
        Workbench.Outcome outcome = bench.jpc("--explain-aggregation", write("run7(c);", runs));
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("a class would grow too large").doesNotContain("together");
        assertThat(bench.resultOf("Big")).isEqualTo(8);
    }

    @Test
    void aMethodThatOutgrowsTheLimitWithoutAggregationIsRefusedOnce() throws Exception {
        Workbench.Outcome outcome = bench.jpc(write(repeat(2000, "c.a[zero()] += 1 + zero();"), ""));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).containsOnlyOnce("Big.java:9: error: code too large for method result");
    }
}
