package jp.launcher.internal.report;

import static jp.launcher.internal.report.Html.count;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.ProfileSnapshot.Flow;

/** The whole report: one file, with no script and no link. */
public final class ReportPage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang=en>
            <head>
            <meta charset=utf-8>
            <meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name=viewport content="width=device-width, initial-scale=1">
            """;

    private record Pair(int from, Flow flow) {}

    private final JobProfile job;
    private final List<Pair> pairs = new ArrayList<>();

    private ReportPage(JobProfile job) {
        this.job = job;
        for (int node = 0; node < job.nodes().size(); node++) {
            for (Flow flow : job.nodes().get(node).flows()) {
                pairs.add(new Pair(node, flow));
            }
        }
    }

    public static String of(JobProfile job) {
        ReportPage page = new ReportPage(job);
        return HEAD + "<title>Profile of " + Html.text(job.program()) + "</title>\n<style>\n" + styleSheet()
                + "</style>\n</head>\n<body>\n" + page.header() + page.summary() + page.traffic()
                + new LineRankings(job.nodes()).sections() + SharedArraySection.of(job.nodes()) + page.tables()
                + "</body>\n</html>\n";
    }

    private static String styleSheet() {
        try (InputStream sheet = Objects.requireNonNull(ReportPage.class.getResourceAsStream("report.css"))) {
            return new String(sheet.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String header() {
        String html = "<header><h1>Profile of " + Html.text(job.program()) + "</h1>\n<p>"
                + count(job.nodes().size(), "node") + ", "
                + Html.time(job.elapsed().toNanos()) + ". "
                + Html.text(job.outcome()) + "</p>\n";
        if (!job.incomplete().isEmpty()) {
            html += "<p class=warning>The last calls of node"
                    + (job.incomplete().size() > 1 ? "s " : " ")
                    + job.incomplete().stream().map(String::valueOf).collect(Collectors.joining(", "))
                    + " are missing. Nodes report once a second, for as long as they can.</p>\n";
        }
        return html + "</header>\n";
    }

    private String summary() {
        long local = job.sum(ProfileSnapshot::localCalls);
        long cached = job.sum(ProfileSnapshot::cachedReads);
        long remote = job.sum(ProfileSnapshot::remoteCalls);
        long all = local + cached + remote;
        return "<section id=summary><dl>\n"
                + tile("Calls that were local", Html.share(local + cached, all))
                + tile("Round trips", count(job.sum(ReportPage::tripsOf)))
                + tile("Bytes between nodes", Html.bytes(job.sum(ReportPage::bytesOf)))
                + tile("Waiting, all threads", Html.time(job.sum(ProfileSnapshot::waitingNanos)))
                + "</dl>\n<div class=split>" + part("local", local, all) + part("cached", cached, all)
                + part("remote", remote, all) + "</div>\n<p class=key><span><i class=local></i>"
                + count(local, "call") + " on the object's node</span> <span><i class=cached></i>"
                + count(cached, "read") + " from a cached copy</span> <span><i class=remote></i>"
                + count(remote, "remote call") + "</span></p></section>\n";
    }

    private static String tile(String name, String value) {
        return "<div><dt>" + name + "</dt><dd>" + value + "</dd></div>\n";
    }

    private static String part(String style, long calls, long all) {
        return calls == 0 ? "" : "<i class=" + style + " style='" + Html.width(calls, all) + "'></i>";
    }

    private static long tripsOf(ProfileSnapshot node) {
        return node.flows().stream().mapToLong(Flow::trips).sum();
    }

    private static long bytesOf(ProfileSnapshot node) {
        return node.flows().stream()
                .mapToLong(flow -> flow.sent() + flow.received())
                .sum();
    }

    private String traffic() {
        String start = "<section id=traffic><h2>Traffic between nodes</h2>\n";
        if (pairs.isEmpty()) {
            return start + "<p>" + (job.nodes().size() == 1 ? "A job of one node has none." : "There was none.")
                    + "</p></section>\n";
        }
        HeatMap trips = new HeatMap(job.nodes().size());
        HeatMap bytes = new HeatMap(job.nodes().size());
        for (Pair pair : pairs) {
            trips.add(pair.from, pair.flow.node(), pair.flow.trips());
            bytes.add(pair.from, pair.flow.node(), pair.flow.sent());
            bytes.add(pair.flow.node(), pair.from, pair.flow.received());
        }
        long ofProgram = job.sum(node ->
                node.lines().stream().mapToLong(ProfileSnapshot.Line::trips).sum());
        long ofRuntime = job.sum(ReportPage::tripsOf) - ofProgram;
        String note = "<p class=note>This includes " + count(ofRuntime, "round trip")
                + " of the runtime's own, as for collection, migration, caching, shared arrays and asynchronous calls.</p>\n";
        return start + (ofRuntime > 0 ? note : "") + "<div class=maps>"
                + trips.figure("Round trips", "caller", "callee", Html::brief, amount -> count(amount, "round trip"))
                + bytes.figure("Bytes", "sender", "receiver", Html::bytes, amount -> count(amount, "byte"))
                + "</div></section>\n";
    }

    private String tables() {
        return pairs.isEmpty() ? "" : busiestPairs() + busiestNodes();
    }

    private String busiestPairs() {
        List<Pair> ranked = new ArrayList<>(pairs);
        ranked.sort(Comparator.comparingLong(pair -> -pair.flow.trips()));
        long total = job.sum(ReportPage::tripsOf);
        HtmlTable table =
                new HtmlTable("plain", List.of("Caller", "Callee"), List.of("Round trips", "Requests", "Replies"), "");
        String body = table.ranked(ranked, "pair", pair -> {
            Flow flow = pair.flow;
            String trips = HtmlTable.withBar(count(flow.trips()), flow.trips(), total);
            return table.row(
                    List.of("node " + pair.from, "node " + flow.node()),
                    List.of(trips, Html.bytes(flow.sent()), Html.bytes(flow.received())),
                    "");
        });
        return "<section id=pairs><h2>Busiest pairs</h2>\n" + body + "</section>\n";
    }

    private String busiestNodes() {
        List<Integer> ranked = IntStream.range(0, job.nodes().size())
                .boxed()
                .sorted(Comparator.comparingLong(node -> -job.nodes().get(node).remoteCalls()))
                .toList();
        long total = job.sum(ProfileSnapshot::remoteCalls);
        HtmlTable table = new HtmlTable(
                "plain",
                List.of("Caller"),
                List.of("Remote calls", "Local calls", "Of those, cached", "Local", "Waiting"),
                "");
        String body = table.ranked(ranked, "node", number -> {
            ProfileSnapshot node = job.nodes().get(number);
            long local = node.localCalls() + node.cachedReads();
            List<String> numbers = List.of(
                    HtmlTable.withBar(count(node.remoteCalls()), node.remoteCalls(), total),
                    count(local),
                    count(node.cachedReads()),
                    Html.share(local, local + node.remoteCalls()),
                    Html.time(node.waitingNanos()));
            return table.row(List.of("node " + number), numbers, "");
        });
        return "<section id=nodes><h2>Calls by node</h2>\n" + body + "</section>\n";
    }
}
