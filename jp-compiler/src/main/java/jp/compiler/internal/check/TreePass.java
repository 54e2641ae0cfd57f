package jp.compiler.internal.check;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import org.jspecify.annotations.Nullable;

/** Visits every tree under one, parents first. */
public abstract class TreePass extends TreePathScanner<@Nullable Void, @Nullable Void> {
    protected final SourceUnit unit;
    protected final ProgramModel program;

    protected TreePass(SourceUnit unit) {
        this.unit = unit;
        this.program = unit.program;
    }

    protected abstract void visit(Tree tree, TreePath path);

    @Override
    public final @Nullable Void scan(TreePath path, @Nullable Void unused) {
        visit(path.getLeaf(), path);
        return super.scan(path, null);
    }

    @Override
    public final @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null) {
            visit(tree, new TreePath(getCurrentPath(), tree));
        }
        return super.scan(tree, null);
    }

    /** The variable that a tree assigns, increments or decrements, if it does. */
    static @Nullable ExpressionTree assignedBy(Tree tree) {
        ExpressionTree variable = switch (tree.getKind()) {
            case ASSIGNMENT -> ((AssignmentTree) tree).getVariable();
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT ->
                ((UnaryTree) tree).getExpression();
            default -> tree instanceof CompoundAssignmentTree compound ? compound.getVariable() : null;
        };
        return variable == null ? null : SourceUnit.withoutParentheses(variable);
    }
}
