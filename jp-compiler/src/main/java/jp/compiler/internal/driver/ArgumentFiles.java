package jp.compiler.internal.driver;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Expands {@code @file} arguments, in javac's syntax: quotes, escapes inside quotes, and {@code #} comments. */
final class ArgumentFiles {
    private ArgumentFiles() {}

    static List<String> expand(List<String> arguments) {
        List<String> expanded = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("@@")) {
                expanded.add(argument.substring(1));
            } else if (argument.length() > 1 && argument.startsWith("@")) {
                split(read(argument.substring(1)), expanded);
            } else {
                expanded.add(argument);
            }
        }
        return expanded;
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of(file)).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new UsageError("the argument file " + file + " is not in UTF-8");
        } catch (IOException e) {
            throw new UsageError("cannot read the argument file " + file);
        }
    }

    private static void split(String text, List<String> words) {
        int at = 0;
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.charAt(at) == '#') {
                while (at < text.length() && !isLineEnd(text.charAt(at))) {
                    at++;
                }
            } else {
                at = word(text, at, words);
            }
        }
    }

    private static int word(String text, int start, List<String> words) {
        StringBuilder word = new StringBuilder();
        char quote = 0;
        int at = start;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (isLineEnd(c) || (quote == 0 && Character.isWhitespace(c))) {
                break;
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else if (quote != 0 && c == '\\' && at < text.length()) {
                at = escape(text, at, word);
            } else {
                word.append(c);
            }
        }
        words.add(word.toString());
        return at;
    }

    /** A backslash at the end of a line continues the word at the next one's first visible character. */
    private static int escape(String text, int start, StringBuilder word) {
        int at = start;
        char c = text.charAt(at);
        if (!isLineEnd(c)) {
            int known = "nrtf".indexOf(c);
            word.append(known < 0 ? c : "\n\r\t\f".charAt(known));
            return at + 1;
        }
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
