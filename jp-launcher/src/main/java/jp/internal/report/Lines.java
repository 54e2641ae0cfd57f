package jp.internal.report;

import static jp.internal.report.Html.code;
import static jp.internal.report.Html.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import jp.internal.profile.Callee;
import jp.internal.profile.Place;
import jp.internal.profile.Snapshot;

/** The rankings of source lines. */
final class Lines {
    private static final int MOST_CALLEES = 3;

    /** A line, whichever of its methods and lambdas has made the call. */
    private record Key(String packageName, String file, int line, String method) {
        static Key of(Place place) {
            String type = place.type();
            return place.line() == 0 || place.file().isEmpty()
                    ? new Key(type, "", 0, place.method())
                    : new Key(type.substring(0, type.lastIndexOf('.') + 1), place.file(), place.line(), "");
        }
    }

    private record Row(Place place, Map<Callee, Usage> usages) {
        long sum(ToLongFunction<Usage> counter) {
            return usages.values().stream().mapToLong(counter).sum();
        }
    }

    private final List<Snapshot> nodes;
    private final Hints hints;
    private final Map<Key, Row> rows = new LinkedHashMap<>();

    Lines(List<Snapshot> nodes) {
        this.nodes = nodes;
        hints = new Hints(nodes);
        for (int node = 0; node < nodes.size(); node++) {
            for (Snapshot.Line line : nodes.get(node).lines()) {
                rows.computeIfAbsent(Key.of(line.place()), key -> new Row(line.place(), new LinkedHashMap<>()))
                        .usages
                        .computeIfAbsent(line.callee(), Usage::new)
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
    private String ranking(String id, String title, int column, ToLongFunction<Usage> measure) {
        List<Row> ranked = rows.values().stream()
                .filter(row -> row.sum(measure) > 0)
                .sorted(Comparator.comparingLong(row -> -row.sum(measure)))
                .toList();
        long total = ranked.stream().mapToLong(row -> row.sum(measure)).sum();
        Table table = new Table("lines", List.of("Line"), List.of("Calls", "Round trips", "Bytes", "Waiting"), "Hint");
        String body = table.ranked(ranked, "line", row -> {
            List<Usage> usages = new ArrayList<>(row.usages.values());
            usages.sort(Comparator.comparingLong(measure).reversed());
            List<String> numbers = new ArrayList<>(List.of(
                    count(row.sum(usage -> usage.calls)),
                    count(row.sum(usage -> usage.trips)),
                    Html.bytes(row.sum(usage -> usage.bytes)),
                    Html.time(row.sum(usage -> usage.nanos))));
            numbers.set(column, Table.withBar(numbers.get(column), row.sum(measure), total));
            return table.row(List.of(where(row.place, callees(usages))), numbers, hints.of(usages));
        });
        return ranked.isEmpty() ? "" : "<section id=" + id + "><h2>" + title + "</h2>\n" + body + "</section>\n";
    }

    private static String callees(List<Usage> usages) {
        List<String> titles =
                usages.stream().map(usage -> usage.callee.title()).distinct().toList();
        return titles.stream().limit(MOST_CALLEES).map(Html::code).collect(Collectors.joining(", "))
                + (titles.size() > MOST_CALLEES ? " and " + (titles.size() - MOST_CALLEES) + " more" : "");
    }

    private static String where(Place place, String what) {
        String method = place.type() + "." + place.method();
        String name = place.file().isEmpty() || place.line() == 0 ? method : place.file() + ":" + place.line();
        String line = place.isKnown()
                ? "<b title='" + Html.text(method) + "'>" + Html.text(name) + "</b>"
                : "<b>No source line</b>";
        return line + "<br>" + what;
    }

    private String copies() {
        record Copied(Key line, String title, String type) {}
        Map<Copied, Snapshot.Copy> sums = new LinkedHashMap<>();
        for (Snapshot node : nodes) {
            for (Snapshot.Copy copy : node.copies()) {
                sums.merge(new Copied(Key.of(copy.place()), copy.title(), copy.type()), copy, Lines::sum);
            }
        }
        if (sums.isEmpty()) {
            return "";
        }
        List<Snapshot.Copy> ranked = new ArrayList<>(sums.values());
        ranked.sort(Comparator.comparingLong(Snapshot.Copy::nanos).reversed());
        long total = ranked.stream().mapToLong(Snapshot.Copy::nanos).sum();
        Table table = new Table("lines", List.of("Line"), List.of("Copies", "Time"), "Hint");
        String body = table.ranked(ranked, "line", copy -> {
            String what = code(copy.title()) + " copies " + code(Html.simpleName(copy.type()));
            String number = copy.estimated() ? "~" + Html.brief(copy.count()) : count(copy.count());
            String time = (copy.estimated() ? "~" : "") + Html.time(copy.nanos());
            return table.row(
                    List.of(where(copy.place(), what)),
                    List.of(number, Table.withBar(time, copy.nanos(), total)),
                    Hints.of(copy));
        });
        return "<section id=copies><h2>Most copying in local calls</h2>\n<p class=note>A call copies its mutable"
                + " arguments and result even within a node. Figures with ~ are estimated from a sample.</p>\n" + body
                + "</section>\n";
    }

    private static Snapshot.Copy sum(Snapshot.Copy a, Snapshot.Copy b) {
        boolean estimated = a.estimated() || b.estimated();
        return new Snapshot.Copy(
                a.place(), a.title(), a.type(), a.shape(), a.count() + b.count(), a.nanos() + b.nanos(), estimated);
    }
}
