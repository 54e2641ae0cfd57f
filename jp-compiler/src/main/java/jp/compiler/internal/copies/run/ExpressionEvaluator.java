package jp.compiler.internal.copies.run;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.SimpleTreeVisitor;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of one frame. */
final class ExpressionEvaluator extends SimpleTreeVisitor<Set<AbstractValue>, Boolean> {
    private final SimulatedFrame frame;
    private final Simulation run;

    ExpressionEvaluator(SimulatedFrame frame) {
        super(Set.of());
        this.frame = frame;
        this.run = frame.run;
    }

    Set<AbstractValue> value(@Nullable ExpressionTree tree) {
        run.budget.steps++;
        return tree == null ? Set.of() : tree.accept(this, false);
    }

    /** Evaluates an expression whose value is dropped. */
    void effect(ExpressionTree tree) {
        run.budget.steps++;
        tree.accept(this, true);
    }

    @Nullable
    Object constant(@Nullable ExpressionTree tree) {
        Tree bare = tree == null ? null : SourceUnit.withoutParentheses(tree);
        if (bare instanceof LiteralTree literal) {
            return literal.getValue();
        }
        return (bare instanceof IdentifierTree || bare instanceof MemberSelectTree)
                        && frame.unit.element(bare) instanceof VariableElement variable
                ? variable.getKind() == ElementKind.ENUM_CONSTANT ? variable : variable.getConstantValue()
                : null;
    }

    /** Evaluates an operand of which a number or a string is computed. */
    Set<AbstractValue> asText(ExpressionTree tree) {
        Set<AbstractValue> values = value(tree);
        return AbstractValue.union(AbstractValue.derived(values), run.calls.print(values, frame.site(tree)));
    }

    /** A path ends here, so what it leads to is copied. */
    private Set<AbstractValue> fetch(ExpressionTree tree) {
        return run.remoteCalls.fetch(frame.places.operand(tree), frame.site(tree), frame.type(tree));
    }

    @Override
    public Set<AbstractValue> visitIdentifier(IdentifierTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<AbstractValue> visitMemberSelect(MemberSelectTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<AbstractValue> visitArrayAccess(ArrayAccessTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<AbstractValue> visitTypeCast(TypeCastTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<AbstractValue> visitParenthesized(ParenthesizedTree tree, Boolean isSole) {
        return value(tree.getExpression());
    }

    @Override
    public Set<AbstractValue> visitAssignment(AssignmentTree tree, Boolean isSole) {
        return frame.places.assign(tree.getVariable(), tree.getExpression(), false, isSole);
    }

    @Override
    public Set<AbstractValue> visitCompoundAssignment(CompoundAssignmentTree tree, Boolean isSole) {
        return frame.places.assign(tree.getVariable(), tree.getExpression(), true, isSole);
    }

    @Override
    public Set<AbstractValue> visitUnary(UnaryTree tree, Boolean isSole) {
        return SourceUnit.assignedBy(tree) == null
                ? AbstractValue.derived(value(tree.getExpression()))
                : frame.places.assign(tree.getExpression(), null, true, isSole);
    }

    @Override
    public Set<AbstractValue> visitBinary(BinaryTree tree, Boolean isSole) {
        ExpressionTree left = tree.getLeftOperand();
        ExpressionTree right = tree.getRightOperand();
        switch (tree.getKind()) {
            case CONDITIONAL_AND, CONDITIONAL_OR -> {
                return AbstractValue.derived(AbstractValue.union(value(left), either(right)));
            }
            case EQUAL_TO, NOT_EQUAL_TO -> {
                if (left.getKind() == Tree.Kind.NULL_LITERAL || right.getKind() == Tree.Kind.NULL_LITERAL) {
                    frame.places.operand(left.getKind() == Tree.Kind.NULL_LITERAL ? right : left);
                    return Set.of();
                }
                Set<AbstractValue> first = value(left);
                Set<AbstractValue> second = value(right);
                run.identities.compare(first, frame.site(left), second, frame.site(right));
                return AbstractValue.derived(AbstractValue.union(first, second));
            }
            default -> {
                return AbstractValue.derived(AbstractValue.union(asText(left), asText(right)));
            }
        }
    }

    /** Evaluates one of two expressions, or perhaps a single one. */
    private Set<AbstractValue> either(ExpressionTree... choices) {
        Set<AbstractValue> values = new LinkedHashSet<>();
        List<Runnable> arms = new ArrayList<>();
        for (ExpressionTree choice : choices) {
            arms.add(() -> values.addAll(value(choice)));
        }
        frame.jumps.either(arms, false);
        return values;
    }

    @Override
    public Set<AbstractValue> visitConditionalExpression(ConditionalExpressionTree tree, Boolean isSole) {
        Set<AbstractValue> condition = AbstractValue.derived(value(tree.getCondition()));
        return AbstractValue.union(condition, either(tree.getTrueExpression(), tree.getFalseExpression()));
    }

    @Override
    public Set<AbstractValue> visitSwitchExpression(SwitchExpressionTree tree, Boolean isSole) {
        return frame.jumps.target(
                FrameBranches.Kind.YIELD,
                null,
                () -> frame.statements.cases(tree.getExpression(), tree.getCases(), true));
    }

    @Override
    public Set<AbstractValue> visitInstanceOf(InstanceOfTree tree, Boolean isSole) {
        if (tree.getPattern() == null) {
            frame.places.operand(tree.getExpression());
        } else {
            new PatternBinder(frame).scan(tree.getPattern(), value(tree.getExpression()));
        }
        return Set.of();
    }

    @Override
    public Set<AbstractValue> visitNewArray(NewArrayTree tree, Boolean isSole) {
        tree.getDimensions().forEach(this::value);
        SimulatedObject array =
                run.creations.array(frame.type(tree), tree.getDimensions().size());
        List<? extends ExpressionTree> elements = Objects.requireNonNullElse(tree.getInitializers(), List.of());
        for (int i = 0; i < elements.size(); i++) {
            run.heap.put(array, i, value(elements.get(i)));
        }
        return Set.of(array);
    }

    @Override
    public Set<AbstractValue> visitLambdaExpression(LambdaExpressionTree tree, Boolean isSole) {
        return Set.of(run.closures.create(frame, tree));
    }

    @Override
    public Set<AbstractValue> visitMemberReference(MemberReferenceTree tree, Boolean isSole) {
        return Set.of(run.closures.create(frame, tree));
    }

    @Override
    public Set<AbstractValue> visitNewClass(NewClassTree tree, Boolean isSole) {
        return new InvocationEvaluator(frame).create(tree);
    }

    @Override
    public Set<AbstractValue> visitMethodInvocation(MethodInvocationTree tree, Boolean isSole) {
        return new InvocationEvaluator(frame).invoke(tree, isSole);
    }
}
