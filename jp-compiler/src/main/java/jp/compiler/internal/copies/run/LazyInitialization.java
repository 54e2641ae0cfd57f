package jp.compiler.internal.copies.run;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import org.jspecify.annotations.Nullable;

/** Recognizes {@code if (table == null) table = ...} in a static method without parameters, which each node does alike. */
final class LazyInitialization extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final SourceUnit unit;
    private final Set<@Nullable Element> assigned = new HashSet<>();

    private LazyInitialization(SourceUnit unit) {
        this.unit = unit;
    }

    /** Null unless the statement is one. */
    static @Nullable Element variableOf(SimulatedFrame frame, IfTree choice) {
        boolean hasNoInput = frame.self.isEmpty()
                && frame.body.tree() instanceof MethodTree method
                && method.getParameters().isEmpty();
        if (hasNoInput
                && choice.getElseStatement() == null
                && SourceUnit.withoutParentheses(choice.getCondition()) instanceof BinaryTree test
                && test.getKind() == Tree.Kind.EQUAL_TO
                && test.getRightOperand().getKind() == Tree.Kind.NULL_LITERAL
                && frame.unit.element(test.getLeftOperand()) instanceof VariableElement variable
                && ProgramModel.isStatic(variable)
                && !frame.run.program.isRemoteField(variable)) {
            LazyInitialization scanner = new LazyInitialization(frame.unit);
            scanner.scan(choice.getThenStatement(), null);
            return scanner.assigned.contains(variable) ? variable : null;
        }
        return null;
    }

    @Override
    public @Nullable Void visitAssignment(AssignmentTree assignment, @Nullable Void unused) {
        assigned.add(unit.element(assignment.getVariable()));
        return null;
    }
}
