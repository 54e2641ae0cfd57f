package jp.compiler.internal.text;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** What aggregation did, by line. Code that is woven twice says the same twice, which counts once. */
public final class AggregationExplanation {
    private record Entry(String file, int line, String text) {}

    private final Set<Entry> entries = new LinkedHashSet<>();

    public void add(SourceText source, int line, String text) {
        entries.add(new Entry(source.original().name(), line, text));
    }

    public void print(PrintWriter out) {
        entries.stream()
                .sorted(Comparator.comparing(Entry::file).thenComparingInt(Entry::line))
                .forEach(entry -> (entry.file + ":" + entry.line + ": " + entry.text)
                        .lines()
                        .forEach(out::println));
    }
}
