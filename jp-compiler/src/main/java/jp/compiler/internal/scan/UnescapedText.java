package jp.compiler.internal.scan;

/** A text with its Unicode escapes translated (JLS 3.3), which comes before Java's tokens are found. */
final class UnescapedText {
    private static final int DIGITS = 4;

    private final StringBuilder text = new StringBuilder();
    private final int[] offsets;

    UnescapedText(String raw) {
        offsets = new int[raw.length() + 1];
        boolean afterBackslash = false;
        int at = 0;
        while (at < raw.length()) {
            offsets[text.length()] = at;
            int end = afterBackslash ? -1 : endOfEscape(raw, at);
            if (end < 0) {
                afterBackslash = !afterBackslash && raw.charAt(at) == '\\';
                text.append(raw.charAt(at++));
            } else {
                text.append((char) Integer.parseInt(raw, end - DIGITS, end, 16));
                at = end;
            }
        }
        offsets[text.length()] = raw.length();
    }

    private static int endOfEscape(String raw, int start) {
        if (!raw.startsWith("\\u", start)) {
            return -1;
        }
        int digits = start + 1;
        while (raw.startsWith("u", digits)) {
            digits++;
        }
        for (int i = digits; i < digits + DIGITS; i++) {
            if (i >= raw.length() || Character.digit(raw.charAt(i), 16) < 0) {
                return -1;
            }
        }
        return digits + DIGITS;
    }

    String text() {
        return text.toString();
    }

    int rawOffset(int offset) {
        return offsets[offset];
    }
}
