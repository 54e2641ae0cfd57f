package jp.compiler.internal.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jp.compiler.internal.scan.SourceOutline;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.TextEdit;

/** Finds the {@code new} that each {@code @at} comment places, and moves the comment's expression there. */
final class PlacementComments extends TreePass {
    static final String MARK = "$at";

    /** A tree and its range in the user's text. */
    private record Range(Tree tree, int start, int end) {
        int length() {
            return end - start;
        }
    }

    private final List<Range> statements = new ArrayList<>();
    private final List<Range> creations = new ArrayList<>();

    PlacementComments(SourceUnit unit) {
        super(unit);
    }

    /** Takes from the list the comments that place something in this class. */
    void claim(TreePath topLevel, List<SourceOutline.At> comments) {
        if (comments.isEmpty()) {
            return;
        }
        scan(topLevel, null);
        Set<Tree> placed = new HashSet<>();
        for (SourceOutline.At at : List.copyOf(comments)) {
            Tree creation = statementOf(at)
                    .flatMap(statement -> firstNew(at, statement))
                    .orElse(null);
            if (creation == null) {
                continue;
            }
            comments.remove(at);
            if (placed.add(creation)) {
                place(creation, at);
            } else {
                unit.report.error(unit.text.original(), at.offset(), CompileError.AT_REPEATED);
            }
        }
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        boolean isCreation = tree instanceof NewClassTree && program.isRemote(unit.type(tree));
        if ((isCreation || tree instanceof StatementTree) && unit.isInText(tree) && unit.end(tree) > unit.start(tree)) {
            Range range = new Range(tree, unit.text.originOf(unit.start(tree)), unit.text.originOf(unit.end(tree) - 1));
            (isCreation ? creations : statements).add(range);
        }
    }

    /** The statement that the comment stands before, or else the innermost one around it. A field counts as one. */
    private Optional<Range> statementOf(SourceOutline.At at) {
        return statements.stream()
                .filter(statement -> statement.start == at.nextToken())
                .max(Comparator.comparingInt(Range::length))
                .or(() -> statements.stream()
                        .filter(statement -> statement.start < at.offset() && at.offset() < statement.end)
                        .min(Comparator.comparingInt(Range::length)))
                .filter(statement -> !(statement.tree instanceof ClassTree));
    }

    private Optional<Tree> firstNew(SourceOutline.At at, Range statement) {
        return creations.stream()
                .filter(creation -> creation.start > at.offset() && creation.start < statement.end)
                .min(Comparator.comparingInt(Range::start))
                .map(Range::tree);
    }

    private void place(Tree creation, SourceOutline.At at) {
        // Parentheses keep a stray comma or semicolon inside the expression's own error.
        String node = at.expression().matches("[\\w .+*/%-]+") ? at.expression() : "(" + at.expression() + ")";
        unit.edit(TextEdit.before(unit.start(creation), unit.end(creation), MARK + "(" + node + ", ")
                .reportedAt(unit.text.offsetOf(at.offset())));
        unit.edit(TextEdit.after(unit.start(creation), unit.end(creation), ")"));
    }
}
