package karmi.reference.spi.aggregation;

import java.util.ArrayList;
import java.util.List;

/** Terms as a string, in which each number is one character. It is part of the class-file format. */
public final class ScriptText {
    /** A set of calls is one {@code long}. */
    public static final int MOST_CALLS = Long.SIZE - 1;

    /** A count is one character, and the primitive results of a reply fit its first frame. */
    public static final int MOST_TERMS = 255;

    private final String text;
    private int at;

    private ScriptText(String text) {
        this.text = text;
    }

    public static String format(List<ScriptTerm> terms) {
        StringBuilder text = new StringBuilder();
        for (ScriptTerm term : terms) {
            text.append((char) term.opcode()).append(term.type()).append((char) term.flags());
            text.append((char) (term.guard() + 1)).append((char) term.operands().length);
            for (int operand : term.operands()) {
                text.append((char) operand);
            }
            text.append((char) term.texts().size());
            for (String part : term.texts()) {
                text.append((char) part.length()).append(part);
            }
        }
        return text.toString();
    }

    public static ScriptTerm[] parse(String text) {
        ScriptText in = new ScriptText(text);
        List<ScriptTerm> terms = new ArrayList<>();
        while (in.at < text.length()) {
            require(terms.size() < MOST_TERMS);
            terms.add(in.term(terms.size()));
        }
        return terms.toArray(new ScriptTerm[0]);
    }

    private ScriptTerm term(int index) {
        int opcode = next();
        char type = next();
        int flags = next();
        int guard = next() - 1;
        require(guard < index);
        int[] operands = new int[next()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = next();
            require(operands[i] < index);
        }
        List<String> texts = new ArrayList<>();
        for (int left = next(); left > 0; left--) {
            int length = next();
            texts.add(text.substring(at, at + length));
            at += length;
        }
        ScriptTerm term = new ScriptTerm(opcode, type, flags, guard, operands, List.copyOf(texts));
        require(!term.isCall() || term.signature().length() == operands.length - term.firstArgument() + 1);
        return term;
    }

    private char next() {
        return text.charAt(at++);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("The script of a run is malformed");
        }
    }
}
