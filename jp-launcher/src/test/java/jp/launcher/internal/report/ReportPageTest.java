package jp.launcher.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jp.spi.profile.CalleeInfo;
import jp.spi.profile.CalleeInfo.Kind;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.ProfileSnapshot.Copy;
import jp.spi.profile.ProfileSnapshot.Flow;
import jp.spi.profile.ProfileSnapshot.Line;
import jp.spi.profile.ProfileSnapshot.Shape;
import jp.spi.profile.ProfileSnapshot.SharedVariable;
import jp.spi.profile.SourceLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportPageTest {
    private static String page(List<ProfileSnapshot> nodes) {
        return ReportPage.of(new JobProfile("Main", Duration.ofSeconds(1), "", nodes, List.of()));
    }

    private static Line line(int number, Kind kind, long calls, long slowCalls) {
        SourceLocation place = new SourceLocation("Main", "main", "Main.java", number);
        return new Line(place, new CalleeInfo("A.m", "A", kind, false, false), calls, calls, slowCalls, 1, 1, 1, calls);
    }

    private static ProfileSnapshot making(Line... lines) {
        return new ProfileSnapshot(0, 0, List.of(), List.of(lines), List.of(), List.of());
    }

    @Test
    void noNameBecomesMarkup() {
        String name = "<img src=x>'\"&lt;\u202e\n\ud800";
        List<Line> lines = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            SourceLocation place = new SourceLocation(name, name, name, lines.size());
            lines.add(new Line(place, new CalleeInfo(name, name + kind, kind, false, false), 99, 99, 0, 9, 9, 1, 99));
        }
        List<Copy> copies = new ArrayList<>();
        for (Shape shape : Shape.values()) {
            copies.add(new Copy(new SourceLocation(name, name, name, copies.size()), name, name, shape, 1, 1, false));
        }
        ProfileSnapshot node = new ProfileSnapshot(1, 2, List.of(new Flow(1, 3, 4, 5)), lines, copies, List.of());
        assertThat(ProfileSnapshot.of(node.texts())).isEqualTo(node);

        String html = ReportPage.of(
                new JobProfile(name, Duration.ZERO, name, List.of(node, ProfileSnapshot.EMPTY), List.of(1)));
        String escaped = "&#60;img src=x&#62;&#39;&#34;&#38;lt;\\u202E\\u000A\\uD800";
        assertThat(html).contains(escaped);
        assertThat(html.replace(escaped, "")).doesNotContain("img", "src=", "href", "url(", "@import", "<script");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 32, 51, 200})
    void heatMapStaysSmallAndLosesNothing(int count) {
        List<ProfileSnapshot> nodes = new ArrayList<>();
        for (int node = 0; node < count; node++) {
            int self = node;
            List<Flow> flows = IntStream.range(0, count)
                    .filter(other -> other != self)
                    .mapToObj(other -> new Flow(other, 3, 0, 0))
                    .toList();
            nodes.add(new ProfileSnapshot(0, 0, flows, List.of(), List.of(), List.of()));
        }
        String html = page(nodes);
        List<Integer> cells = Pattern.compile(": (\\d+) round trips'")
                .matcher(html)
                .results()
                .map(cell -> Integer.valueOf(cell.group(1)))
                .toList();
        assertThat(cells).hasSizeLessThanOrEqualTo(50 * 50);
        assertThat(cells.stream().mapToInt(cell -> cell).sum()).isEqualTo(3 * count * (count - 1));
    }

    @Test
    void repliesFlowBackToTheCaller() {
        ProfileSnapshot caller =
                new ProfileSnapshot(0, 0, List.of(new Flow(1, 1, 40, 900)), List.of(), List.of(), List.of());
        assertThat(page(List.of(caller, ProfileSnapshot.EMPTY)))
                .contains("node 0 to node 1: 40 bytes", "node 1 to node 0: 900 bytes");
    }

    @Test
    void cachedReadsAreLocal() {
        ProfileSnapshot node =
                new ProfileSnapshot(10, 65, List.of(), List.of(line(1, Kind.WRITE, 25, 0)), List.of(), List.of());
        assertThat(page(List.of(node))).contains("local</dt><dd>75.0%", "65 reads from a cached copy");
    }

    @Test
    void linesAreSummedOverNodesAndRanked() {
        ProfileSnapshot first = making(line(1, Kind.WRITE, 50, 0), line(2, Kind.WRITE, 30, 0));
        assertThat(page(List.of(first, making(line(2, Kind.WRITE, 30, 0)))))
                .containsSubsequence("id=calls", "Main.java:2", "<b>60<", "several pairs", "Main.java:1", "id=bytes");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            READ,         100, 0,   10, Cache it
            READ,         100, 0,   50, Move it
            READ,         2,   0,   0,  Move it
            WRITE,        100, 10,  0,  Move it
            WRITE,        100, 90,  0,  Overlap it
            WRITE,        1,   1,   0,  Move it
            SYNCHRONIZER, 100, 0,   0,  Move it
            SYNCHRONIZER, 100, 90,  0,  Balance it
            """)
    void hintFitsTheUse(Kind kind, int calls, int slowCalls, int writesElsewhere, String gist) {
        Line line = line(1, kind, calls, slowCalls);
        LineUsage usage = new LineUsage(line.callee());
        usage.add(0, line);
        TuningHints hints = new TuningHints(List.of(making(line), making(line(2, Kind.WRITE, writesElsewhere, 0))));
        assertThat(hints.of(usage)).startsWith("<strong>" + gist);
    }

    @Test
    void roundingClaimsNeitherAllNorNone() {
        assertThat(Html.share(99_999, 100_000)).isEqualTo("&gt;99.9%");
        assertThat(Html.share(1, 100_000)).isEqualTo("&lt;0.1%");
        assertThat(Html.bytes(999_999)).isEqualTo("1 MB");
        assertThat(Html.time(7_200_000_000_000L)).isEqualTo("2.0 h");
    }

    @Test
    void sharedVariablesAreSummedOverTheNodesAndEachGetsItsHint() {
        List<SharedVariable> variables = List.of(
                new SharedVariable("once (<A>.java:1)", 3, 9_000_000, 0, 0),
                new SharedVariable("column (A.java:2)", 4000, 8_000_000, 0, 0),
                new SharedVariable("halo (A.java:3)", 1, 1000, 7_000_000, 0),
                new SharedVariable("wrapped (A.java:4)", 1, 1000, 0, 7_000_000));
        ProfileSnapshot node = new ProfileSnapshot(0, 0, List.of(), List.of(), List.of(), variables);
        assertThat(SharedArraySection.of(List.of(node, ProfileSnapshot.of(node.texts()))))
                .containsSubsequence("once (&#60;A&#62;.java:1)", ">6<", "18 MB", "Leave it")
                .containsSubsequence(
                        "column", "8,000", "Walk it in order", "halo", "Keep it apart", "wrapped", "Hand over");
        assertThat(SharedArraySection.of(List.of(ProfileSnapshot.EMPTY))).isEmpty();
    }
}
