package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples' arguments and files. All forms share the code that reads them, so most cases take the quickest to start. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class ExampleInputsTest {
    @TempDir
    Path folder;

    @Test
    void countsWordsHoweverTheyWereSaved() throws Exception {
        Path texts = Files.createDirectories(folder.resolve("my texts/inner")).getParent();
        Files.writeString(texts.resolve("marked"), "\uFEFFCafé don't\r\n\r\n'naïve'\0");
        Files.writeString(texts.resolve("inner/capitals"), "CAFÉ, don’t — ΟΔΟΣ οδος");
        Files.writeString(texts.resolve("apart"), "cafe\u0301 हिन्दी 𐐀𐐨😀42");
        Files.writeString(texts.resolve("empty"), "");
        Path counts = folder.resolve("counts.csv");

        Examples.onNodes(5, "WordCount", texts, "--save", counts).run().assertSuccess();

        assertThat(Files.readAllLines(counts))
                .containsExactly("word,count", "café,3", "don't,2", "οδος,2", "42,1", "naïve,1", "हिन्दी,1", "𐐨𐐨,1");
    }

    @Test
    void cutsALargeFileOnlyBetweenWords() throws Exception {
        Path file = Files.writeString(folder.resolve("large"), "l'été,𐐨𐐨𐐨,cafe\u0301s;".repeat(300_000));
        assertThat(Examples.onNodes(3, "WordCount", file).run().assertSuccess().out())
                .startsWith("900000 words, 3 different.\n")
                .endsWith(Examples.CHECKED);
    }

    @Test
    void saysOnceWhatItCouldNotCountAndCountsTheRest() throws Exception {
        Path texts = Files.createDirectory(folder.resolve("texts"));
        Files.writeString(texts.resolve("old"), "un café", ISO_8859_1);
        Files.writeString(texts.resolve("program"), "ELF\0\0 no words");
        Files.createSymbolicLink(texts.resolve("loop"), texts);

        // Not even root can read the start of that file.
        Result result = Examples.onNodes(2, "WordCount", "missing", "/proc/self/mem", "texts")
                .in(folder)
                .run();

        assertThat(result.out()).startsWith("2 words").endsWith(Examples.CHECKED);
        assertThat(result.err())
                .hasLineCount(5)
                .contains("missing: no such file", "/proc/self/mem: ", "old: some bytes are not UTF-8")
                .contains("program: left out", "loop: left out");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void readsTheEncodingThatIsNamed() throws Exception {
        Path old = Files.writeString(folder.resolve("old"), "naïve NAÏVE", ISO_8859_1);
        Path wide = Files.writeString(folder.resolve("wide"), "\uFEFFnaïve NAÏVE", UTF_16LE);
        assertThat(Examples.plain("WordCountThreads", "--encoding", "windows-1252", old)
                        .run()
                        .assertSuccess()
                        .out())
                .startsWith("2 words, 1 different.");
        assertThat(Examples.plain("WordCountThreads", "--encoding", "UTF-16", wide)
                        .run()
                        .assertSuccess()
                        .out())
                .startsWith("2 words, 1 different.");
    }

    private Result tour(String text) throws Exception {
        return Examples.plain("TspThreads", Files.writeString(folder.resolve("map"), text.replace('/', '\n')))
                .run();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 0/0.3 0.4/0.3 0/0 0.4",
                "Name,X,Y,Size/New York,0,0,8/\"Paris, Texas\",0.3,0.4,/7,0.3,0,1/,0,0.4,2",
                "\uFEFFOur 4 depots\r/x,y\r/0,0\r/\r/\"0.3\",\"4e-1\" # far\r/.3;0\r/0\t0.4\r/,\r/"
            })
    void readsPlainMapsAtAnyScale(String text) throws Exception {
        assertThat(tour(text).assertSuccess().out()).startsWith("The shortest tour of 4 cities has length 1.4.\n");
    }

    @Test
    void roundsAsTsplibDoes() throws Exception {
        Result result = tour("\uFEFFNAME: t\r/TYPE : TSP\r/DIMENSION: 3\r/NODE_COORD_SECTION\r/1 0 0/2 1 0/3 0 1/EOF/");
        assertThat(result.assertSuccess().out()).contains("has length 3.\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''| found 0 cities",
                "0 0/1,5 2,5/3 3| map:2: expected x and y",
                "O.5 0/1 1/2 2/3 3| map:1: expected x and y",
                "0,0/#REF!,1/2,2/3,3| map:2: expected x and y",
                "name,x,y/a,1,5,2| map:2: expected 3 columns",
                "0 0/1 NaN/3 3| map:2: expected x and y",
                "0 0/1 1e300/3 3| map:2: a coordinate is beyond",
                "EDGE_WEIGHT_TYPE: GEO/NODE_COORD_SECTION| EDGE_WEIGHT_TYPE is GEO, not EUC_2D",
                "DIMENSION: 4/NODE_COORD_SECTION/1 0 0/2 1 0/3 0 1| DIMENSION is 4, not 3",
                "NODE_COORD_SECTION/1 0 0/3 1 0| map:3: expected city 2",
                "NODE_COORD_SECTION/1 0 0/FIXED_EDGES_SECTION| FIXED_EDGES_SECTION is not supported"
            })
    void refusesAMapThatItCouldMisread(String text, String cause) throws Exception {
        tour(text).assertOneLine(2, cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Heat| --size 0| --size needs a whole number from 1",
                "Heat| --steps| --steps needs a value",
                "Heat| 240| Unexpected argument 240",
                "Heat| --save nowhere/plate.csv| --save needs a file that can be written",
                "NBody| --size 3| Unknown option --size",
                "Tsp| nowhere.tsp| nowhere.tsp: no such file",
                "Tsp| a.tsp --seed 3| cannot go with a file",
                "WordCount| --top 3| Name the files or folders",
                "WordCount| --encoding ansi .| --encoding needs a name"
            })
    void namesTheCauseOfAUsageError(String main, String line, String cause) throws Exception {
        Examples.onNodes(1, main, (Object[]) line.split(" ")).in(folder).run().assertOneLine(2, cause);
    }
}
