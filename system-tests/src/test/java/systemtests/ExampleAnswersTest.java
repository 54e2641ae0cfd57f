package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples' forms agree with each other, and with answers that do not come from their shared kernels. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class ExampleAnswersTest {
    @TempDir
    Path folder;

    /** The whole answer of a run that has passed its own check. */
    private List<String> answerOf(Command command) throws Exception {
        Path file = Files.createTempFile(folder, "answer", ".csv");
        assertThat(command.and("--save", file).run().assertSuccess().out()).endsWith(Examples.CHECKED);
        return Files.readAllLines(file);
    }

    @ParameterizedTest
    @CsvSource({
        "Heat, 3, --size 50 --steps 300",
        "SharedHeat, 3, --size 50 --steps 300",
        "Heat, 4, --size 3 --steps 20",
        "NBody, 3, --bodies 2000 --steps 3",
        "NBody, 3, --bodies 2 --steps 3",
        "WordCount, 3, ../docs"
    })
    void nodesAndThreadsGiveTheSameAnswer(String main, int count, String line) throws Exception {
        Object[] arguments = line.split(" ");
        assertThat(answerOf(Examples.onNodes(count, main, arguments)))
                .hasSizeGreaterThan(2)
                .isEqualTo(answerOf(Examples.plain(main.replace("Shared", "") + "Threads", arguments)
                        .and("--threads", count)));
    }

    @Test
    void kMeansGivesTheSameAnswerWithAnyTeam() throws Exception {
        assertThat(answerOf(Examples.onNodes(3, "KMeans", "--points", 5000, "--clusters", 6, "--members", 5)))
                .hasSize(6)
                .isEqualTo(answerOf(Examples.onNodes(1, "KMeans", "--points", 5000, "--clusters", 6)));
    }

    @Test
    void rmiGivesTheSameAnswer() throws Exception {
        assertThat(answerOf(Examples.plain("HeatRmi", "--jvms", 3, "--size", 50, "--steps", 300)))
                .hasSize(50)
                .isEqualTo(answerOf(Examples.onNodes(1, "Heat", "--size", 50, "--steps", 300)));
    }

    @Test
    void heatSettlesAtTheMeanOfTheEdges() throws Exception {
        // By symmetry each edge gives the centre a quarter of its own mean.
        List<String> rows = answerOf(Examples.onNodes(2, "Heat", "--size", 5, "--steps", 500));
        assertThat(Double.parseDouble(rows.get(2).split(",", -1)[2]))
                .isCloseTo((100 + 60 + 20 + 20) / 4.0, within(1e-9));
    }

    @Test
    void starsKeepPlummersEnergy() throws Exception {
        Result result = Examples.plain("NBodyThreads", "--bodies", 3000, "--steps", 64, "--no-check")
                .run();
        Matcher energy = Pattern.compile("from (\\S+) to (\\S+)\\.\n")
                .matcher(result.assertSuccess().out());
        assertThat(energy.find()).as(result.out()).isTrue();
        double first = Double.parseDouble(energy.group(1));
        assertThat(first).isCloseTo(-0.25, within(0.02));
        assertThat(Double.parseDouble(energy.group(2))).isNotEqualTo(first).isCloseTo(first, within(0.001));
        assertThat(result.out()).doesNotContain("sequential");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 16})
    void toursAreAsShortAsByDynamicProgramming(int count) throws Exception {
        Random random = new Random(count);
        int[][] cities = new int[count][];
        List<String> lines = new ArrayList<>(List.of("EDGE_WEIGHT_TYPE : EUC_2D", "NODE_COORD_SECTION"));
        for (int i = 0; i < count; i++) {
            cities[i] = random.ints(2, 0, 1000).toArray();
            lines.add((i + 1) + " " + cities[i][0] + " " + cities[i][1]);
        }
        Path file = Files.write(folder.resolve("cities.tsp"), lines);
        for (Command form : List.of(Examples.onNodes(4, "Tsp", file), Examples.plain("TspThreads", file))) {
            assertThat(form.run().assertSuccess().out())
                    .contains("has length " + shortestTour(cities) + ".\n")
                    .endsWith(Examples.CHECKED);
        }
    }

    private static long shortestTour(int[][] cities) {
        int all = (1 << cities.length) - 1;
        long[][] home = new long[all + 1][cities.length];
        Arrays.setAll(home[all], at -> distance(cities[at], cities[0]));
        for (int seen = all - 2; seen > 0; seen -= 2) {
            Arrays.fill(home[seen], Long.MAX_VALUE);
            for (int at = 0; at < cities.length; at++) {
                for (int next = 0; next < cities.length; next++) {
                    if ((seen & 1 << next) == 0) {
                        long length = distance(cities[at], cities[next]) + home[seen | 1 << next][next];
                        home[seen][at] = Math.min(home[seen][at], length);
                    }
                }
            }
        }
        return home[1][0];
    }

    private static long distance(int[] a, int[] b) {
        return Math.round(Math.hypot(a[0] - b[0], a[1] - b[1]));
    }

    /** Each case breaks one line of a program's parallel part, which also shows that the line matters. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Heat | add(grid.now[last]) | add(grid.now[last - 1]) | --size 20 --steps 30",
                "Tsp | tour = other; | return; | --cities 50 --seed 1",
                "NBody | tree.pullOn( | leaves.get(0).pullOn( | --bodies 100 --steps 1",
                "WordCount | tally.count(piece) | tally.count(piece.substring(9)) | ../README.md"
            })
    void theCheckCatchesAWrongAnswer(String main, String right, String wrong, String line) throws Exception {
        String source = Files.readString(Examples.FOLDER.resolve(main + ".java"));
        assertThat(source).contains(right);
        Path broken = Files.writeString(folder.resolve(main + ".java"), source.replace(right, wrong));
        Programs.jpc(folder, List.of(broken), "-sourcepath", Examples.FOLDER.toString());
        Result result = Command.job("-np", 2, "-cp", folder, main)
                .and((Object[]) line.split(" "))
                .run();
        assertThat(result.err()).isEqualTo("This differs from the sequential answer.\n");
        assertThat(result.status()).isEqualTo(1);
    }
}
