package jp.launcher.internal.report;

import static jp.launcher.internal.report.Html.code;
import static jp.launcher.internal.report.Html.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import jp.spi.profile.CalleeInfo;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.SourceLocation;

/** The rankings of source lines. */
final class LineRankings {
    private static final int MOST_CALLEES = 3;

    /** A line, whichever of its methods and lambdas has made the call. */
    private record Key(String packageName, String file, int line, String method) {
        static Key of(SourceLocation place) {
            String type = place.type();
            return place.line() == 0 || place.file().isEmpty()
                    ? new Key(type, "", 0, place.method())
                    : new Key(type.substring(0, type.lastIndexOf('.') + 1), place.file(), place.line(), "");
        }
    }

    private record Row(SourceLocation place, Map<CalleeInfo, LineUsage> usages) {
        long sum(ToLongFunction<LineUsage> counter) {
            return usages.values().stream().mapToLong(counter).sum();
        }
    }

    private final List<ProfileSnapshot> nodes;
    private final TuningHints hints;
    private final Map<Key, Row> rows = new LinkedHashMap<>();

    LineRankings(List<ProfileSnapshot> nodes) {
        this.nodes = nodes;
        hints = new TuningHints(nodes);
        for (int node = 0; node < nodes.size(); node++) {
            for (ProfileSnapshot.Line line : nodes.get(node).lines()) {
                rows.computeIfAbsent(Key.of(line.place()), key -> new Row(line.place(), new LinkedHashMap<>()))
                        .usages
                        .computeIfAbsent(line.callee(), LineUsage::new)
                        .add(node, line);
            }
        }
    }

    String sections() {
        String remote = rows.isEmpty()
                ? "<section><h2>Source lines</h2><p>No line made a remote call.</p></section>\n"
                : ranking("calls", "Most remote calls", 0, usage -> usage.calls)
                        + ranking("bytes", "Most bytes", 2, usage -> usage.bytes)
                        + ranking("waiting", "Most waiting", 3, usage -> usage.nanos);
        return remote + copies();
    }

    /** @param column which of the numbers it goes by */
    private String ranking(String id, String title, int column, ToLongFunction<LineUsage> measure) {
        List<Row> ranked = rows.values().stream()
                .filter(row -> row.sum(measure) > 0)
                .sorted(Comparator.comparingLong(row -> -row.sum(measure)))
                .toList();
        long total = ranked.stream().mapToLong(row -> row.sum(measure)).sum();
        HtmlTable table =
                new HtmlTable("lines", List.of("Line"), List.of("Calls", "Round trips", "Bytes", "Waiting"), "Hint");
        String body = table.ranked(ranked, "line", row -> {
            List<LineUsage> usages = new ArrayList<>(row.usages.values());
            usages.sort(Comparator.comparingLong(measure).reversed());
            List<String> numbers = new ArrayList<>(List.of(
                    count(row.sum(usage -> usage.calls)),
                    count(row.sum(usage -> usage.trips)),
                    Html.bytes(row.sum(usage -> usage.bytes)),
                    Html.time(row.sum(usage -> usage.nanos))));
            numbers.set(column, HtmlTable.withBar(numbers.get(column), row.sum(measure), total));
            return table.row(List.of(where(row.place, callees(usages))), numbers, hints.of(usages));
        });
        return ranked.isEmpty() ? "" : "<section id=" + id + "><h2>" + title + "</h2>\n" + body + "</section>\n";
    }

    private static String callees(List<LineUsage> usages) {
        List<String> titles =
                usages.stream().map(usage -> usage.callee.title()).distinct().toList();
        return titles.stream().limit(MOST_CALLEES).map(Html::code).collect(Collectors.joining(", "))
                + (titles.size() > MOST_CALLEES ? " and " + (titles.size() - MOST_CALLEES) + " more" : "");
    }

    private static String where(SourceLocation place, String what) {
        String method = place.type() + "." + place.method();
        String name = place.file().isEmpty() || place.line() == 0 ? method : place.file() + ":" + place.line();
        String line = place.isKnown()
                ? "<b title='" + Html.text(method) + "'>" + Html.text(name) + "</b>"
                : "<b>No source line</b>";
        return line + "<br>" + what;
    }

    private String copies() {
        record Copied(Key line, String title, String type) {}
        Map<Copied, ProfileSnapshot.Copy> sums = new LinkedHashMap<>();
        for (ProfileSnapshot node : nodes) {
            for (ProfileSnapshot.Copy copy : node.copies()) {
                sums.merge(new Copied(Key.of(copy.place()), copy.title(), copy.type()), copy, LineRankings::sum);
            }
        }
        if (sums.isEmpty()) {
            return "";
        }
        List<ProfileSnapshot.Copy> ranked = new ArrayList<>(sums.values());
        ranked.sort(Comparator.comparingLong(ProfileSnapshot.Copy::nanos).reversed());
        long total = ranked.stream().mapToLong(ProfileSnapshot.Copy::nanos).sum();
        HtmlTable table = new HtmlTable("lines", List.of("Line"), List.of("Copies", "Time"), "Hint");
        String body = table.ranked(ranked, "line", copy -> {
            String what = code(copy.title()) + " copies " + code(Html.simpleName(copy.type()));
            String number = copy.estimated() ? "~" + Html.brief(copy.count()) : count(copy.count());
            String time = (copy.estimated() ? "~" : "") + Html.time(copy.nanos());
            return table.row(
                    List.of(where(copy.place(), what)),
                    List.of(number, HtmlTable.withBar(time, copy.nanos(), total)),
                    TuningHints.of(copy));
        });
        return "<section id=copies><h2>Most copying in local calls</h2>\n<p class=note>A call copies its mutable"
                + " arguments and result even within a node. Figures with ~ are estimated from a sample.</p>\n" + body
                + "</section>\n";
    }

    private static ProfileSnapshot.Copy sum(ProfileSnapshot.Copy a, ProfileSnapshot.Copy b) {
        boolean estimated = a.estimated() || b.estimated();
        return new ProfileSnapshot.Copy(
                a.place(), a.title(), a.type(), a.shape(), a.count() + b.count(), a.nanos() + b.nanos(), estimated);
    }
}
