package jp.compiler.internal.text;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects {@code jpc}'s own errors, and prints them as javac does, against the text that the user wrote. */
public final class ErrorReport {
    private record Entry(SourceText original, int offset, String message) {}

    private final List<Entry> entries = new ArrayList<>();

    public void error(SourceText text, int offset, CompileError problem, Object... arguments) {
        Entry entry = new Entry(text.original(), text.originOf(offset), problem.describe(arguments));
        if (!entries.contains(entry)) {
            entries.add(entry);
        }
    }

    /** For an error that was found in bytecode, which has lines but no columns. */
    public void errorOnLine(SourceText text, int line, CompileError problem, Object... arguments) {
        SourceText original = text.original();
        String source = original.line(line);
        error(
                original,
                original.startOf(line) + source.length() - source.stripLeading().length(),
                problem,
                arguments);
    }

    /** For a program that javac refused, where the checks saw broken trees. */
    public void clear() {
        entries.clear();
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public void print(PrintWriter out) {
        entries.sort(
                Comparator.comparing((Entry entry) -> entry.original.name()).thenComparingInt(Entry::offset));
        for (Entry entry : entries) {
            List<String> lines = entry.message.lines().toList();
            out.println(entry.original.name() + ":" + entry.original.lineOf(entry.offset) + ": error: " + lines.get(0));
            entry.original.quote(entry.offset).forEach(out::println);
            lines.stream().skip(1).forEach(line -> out.println("  " + line.strip()));
        }
        out.println(entries.size() + (entries.size() == 1 ? " error" : " errors"));
    }
}
