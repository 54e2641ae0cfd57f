package jp.compiler.internal.text;

/**
 * Replaces a range of a text, which may be empty. The new text has no line break, and the old one's are kept.
 *
 * @param order among edits at one offset, lower comes first
 * @param origin where an error in the new text is reported
 */
public record TextEdit(int start, int end, String text, int order, int origin) {
    public static TextEdit replace(int start, int end, String text) {
        return new TextEdit(start, end, text, 0, start);
    }

    /** Opens a wrapper around a range. Wrappers nest, the longer outside. */
    public static TextEdit before(int start, int end, String text) {
        return new TextEdit(start, start, text, start - end, start);
    }

    /** Closes a wrapper around a range: the shorter first, and before any other that opens there. */
    public static TextEdit after(int start, int end, String text) {
        return new TextEdit(end, end, text, Integer.MIN_VALUE + end - start, end);
    }

    /** Inserts text before any wrapper that opens there. */
    public static TextEdit after(int end, String text) {
        return new TextEdit(end, end, text, Integer.MIN_VALUE, end);
    }

    public TextEdit reportedAt(int offset) {
        return new TextEdit(start, end, text, order, offset);
    }
}
