package bench.network;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A {@link NetworkReport} for people. */
final class Tables {
    private static final String MISSING = "-";
    private static final String THREE_FIGURES = "%8s %8s %8s";

    private Tables() {}

    static String of(NetworkReport report) {
        List<String> lines = new ArrayList<>();
        lines.add(line(
                "From node 0 on %s to %d of the other %d, with Java %s. The socket is polled TCP without a protocol.",
                report.host(), report.pairs().size(), report.nodes() - 1, report.java()));
        latencies(report.pairs(), lines);
        for (NetworkReport.Pair pair : report.pairs()) {
            if (!pair.bandwidth().isEmpty()) {
                bandwidths(pair, lines);
            }
        }
        collectives(report, lines);
        for (NetworkReport.Pair pair : report.pairs()) {
            if (pair.noSocket() != null) {
                lines.add(line("%nNode %d has no figures for the socket, since %s.", pair.node(), pair.noSocket()));
            }
        }
        return String.join("\n", lines);
    }

    private static void latencies(List<NetworkReport.Pair> pairs, List<String> lines) {
        int width = pairs.stream().mapToInt(pair -> pair.host().length()).reduce("Host".length(), Math::max);
        String row = "%4s  %-" + width + "s  %-9s %26s   %28s";
        lines.add("\nA round trip without arguments, in microseconds");
        lines.add(line(
                row,
                "Node",
                "Host",
                "Transport",
                line(THREE_FIGURES, "Call p50", "p99", "p99.9"),
                line(THREE_FIGURES, "Socket p50", "p99", "p99.9")));
        for (NetworkReport.Pair pair : pairs) {
            lines.add(line(row, pair.node(), pair.host(), pair.transport(), cells(pair.call()), cells(pair.socket())));
        }
    }

    private static void bandwidths(NetworkReport.Pair pair, List<String> lines) {
        String row = "%8s  %22s  %22s";
        lines.add(line(
                "%nOne byte[] at a time to node %d on %s by %s, in MB/s: the median and the range",
                pair.node(), pair.host(), pair.transport()));
        lines.add(line(row, "Size", "Call", "Socket"));
        for (NetworkReport.Bandwidth size : pair.bandwidth()) {
            lines.add(line(row, (size.bytes() >> 10) + " KiB", cell(size.call()), cell(size.socket())));
        }
    }

    private static void collectives(NetworkReport report, List<String> lines) {
        String row = "%10s  %22s  %22s";
        NetworkReport.Collectives team = report.team();
        lines.add(line("%nA team with a member on each of the %d nodes, in microseconds", report.nodes()));
        lines.add(line(row, "barrier", "allReduce of a double", "allReduce of " + (team.arrayBytes() >> 10) + " KiB"));
        lines.add(line(row, figure(team.barrierMicros()), figure(team.numberMicros()), figure(team.arrayMicros())));
    }

    private static String cells(NetworkReport.@Nullable Latency latency) {
        return latency == null
                ? line(THREE_FIGURES, MISSING, MISSING, MISSING)
                : line(
                        THREE_FIGURES,
                        figure(latency.p50Micros()),
                        figure(latency.p99Micros()),
                        figure(latency.p999Micros()));
    }

    private static String cell(NetworkReport.@Nullable Rate rate) {
        return rate == null
                ? MISSING
                : line("%s (%s-%s)", figure(rate.medianMBps()), figure(rate.leastMBps()), figure(rate.greatestMBps()));
    }

    private static String figure(double value) {
        return new BigDecimal(value, new MathContext(3)).toPlainString();
    }

    @SuppressWarnings("AnnotateFormatMethod") // Some formats are put together first.
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
