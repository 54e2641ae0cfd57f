package jp.compiler.internal.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source as the user wrote it, or after edits. An edited text can tell where each of its characters came from. */
public final class SourceText {
    private final String name;
    private final String content;
    private final @Nullable SourceText parent;
    private final List<TextEdit> edits;

    public SourceText(String name, String content) {
        this(name, content, null, List.of());
    }

    private SourceText(String name, String content, @Nullable SourceText parent, List<TextEdit> edits) {
        this.name = name;
        this.content = content;
        this.parent = parent;
        this.edits = edits;
    }

    /** The file's name in messages. */
    public String name() {
        return name;
    }

    public String content() {
        return content;
    }

    public SourceText original() {
        return parent == null ? this : parent.original();
    }

    /** Applies edits that do not overlap. */
    public SourceText edit(List<TextEdit> unsorted) {
        List<TextEdit> sorted = new ArrayList<>();
        for (TextEdit edit : unsorted) {
            String breaks = content.substring(edit.start(), edit.end()).replaceAll("[^\r\n]", "");
            sorted.add(new TextEdit(edit.start(), edit.end(), edit.text() + breaks, edit.order(), edit.origin()));
        }
        sorted.sort(Comparator.comparingInt(TextEdit::start).thenComparingInt(TextEdit::order));
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (TextEdit edit : sorted) {
            edited.append(content, done, edit.start()).append(edit.text());
            done = edit.end();
        }
        return new SourceText(
                name, edited.append(content, done, content.length()).toString(), this, sorted);
    }

    /** Maps an offset in this text to one in the {@link #original}. */
    public int originOf(int offset) {
        if (parent == null) {
            return offset;
        }
        int shift = 0;
        for (TextEdit edit : edits) {
            int start = edit.start() + shift;
            if (offset < start) {
                break;
            }
            if (offset < start + edit.text().length()) {
                return parent.originOf(edit.origin());
            }
            shift += edit.text().length() - (edit.end() - edit.start());
        }
        return parent.originOf(offset - shift);
    }

    /** Maps an offset in the {@link #original}, which no edit has replaced, to one in this text. */
    public int offsetOf(int origin) {
        if (parent == null) {
            return origin;
        }
        int before = parent.offsetOf(origin);
        return before
                + edits.stream()
                        .filter(edit -> edit.end() <= before)
                        .mapToInt(edit -> edit.text().length() - (edit.end() - edit.start()))
                        .sum();
    }

    /** The line of an offset, from 1. */
    public int lineOf(int offset) {
        int line = 1;
        for (int i = 0; i < offset; i++) {
            line += endsLine(i) ? 1 : 0;
        }
        return line;
    }

    /** The offset at which a line starts. */
    public int startOf(int line) {
        int offset = 0;
        for (int seen = 1; seen < line && offset < content.length(); offset++) {
            seen += endsLine(offset) ? 1 : 0;
        }
        return offset;
    }

    /** A line without its terminator. */
    public String line(int line) {
        return content.substring(startOf(line)).lines().findFirst().orElse("");
    }

    /** Two lines as javac prints them: the user's own that an offset came from, and a caret under the place. */
    public List<String> quote(int offset) {
        SourceText original = original();
        int origin = originOf(offset);
        int line = original.lineOf(origin);
        return List.of(original.line(line), " ".repeat(origin - original.startOf(line)) + "^");
    }

    private boolean endsLine(int offset) {
        char c = content.charAt(offset);
        return c == '\n' || (c == '\r' && !content.startsWith("\n", offset + 1));
    }
}
