package jp.compiler.internal.copies.heap;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import jp.compiler.internal.check.SourceUnit;

/** A place in the source. */
public record SourceSite(SourceUnit unit, Tree tree) {
    private static final int LONGEST_QUOTE = 40;

    /** The expression, as a message names it. */
    public String quote() {
        if (tree instanceof LambdaExpressionTree) {
            return "the lambda";
        }
        String text = tree.toString();
        int end = text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n');
        end = Math.min(end, LONGEST_QUOTE);
        return end == text.length() ? text : text.substring(0, end).strip() + "...";
    }

    /** The file and the line, as in a stack trace. */
    @Override
    public String toString() {
        return unit.placeOf(tree);
    }
}
