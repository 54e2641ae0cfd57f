package jp.compiler.internal.driver;

import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.compiler.internal.text.SourceText;

/** Prints what javac printed, with the user's own line wherever javac quotes one that the scanner changed. */
final class JavacMessages {
    private static final Pattern HEAD = Pattern.compile("(.+?\\.java):(\\d+): .*");

    private static final Pattern NO_THREAD =
            Pattern.compile("([\\p{L}\\p{N}_$]+)(?:\\[])* cannot be converted to Thread\\b");

    private JavacMessages() {}

    static void print(String printed, Collection<ScannedSource> sources, PrintWriter out) {
        List<String> lines = printed.lines().toList();
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++);
            out.println(line);
            Matcher head = HEAD.matcher(line);
            if (!head.matches()
                    || next + 1 >= lines.size()
                    || !lines.get(next + 1).strip().equals("^")) {
                continue;
            }
            for (ScannedSource source : sources) {
                if (source.getName().equals(head.group(1))) {
                    SourceText text = source.text();
                    int start = text.startOf(Integer.parseInt(head.group(2)));
                    text.quote(start + lines.get(next + 1).indexOf('^')).forEach(out::println);
                    next += 2;
                    break;
                }
            }
            explainRemoteThread(line, sources, out);
        }
    }

    /** The source says {@code extends Thread}, so javac's message alone seems to be false. */
    private static void explainRemoteThread(String message, Collection<ScannedSource> sources, PrintWriter out) {
        Matcher mismatch = NO_THREAD.matcher(message);
        if (mismatch.find()
                && sources.stream().anyMatch(source -> source.outline().assumesJdkThread(mismatch.group(1)))) {
            out.println("  A remote class that extends Thread is a jp.lang.RemoteThread, and no Thread. Write "
                    + mismatch.group(1) + " or RemoteThread in place of Thread where you declare the variable.");
        }
    }
}
