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
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Value;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of one frame. */
final class Expressions extends SimpleTreeVisitor<Set<Value>, Boolean> {
    private final Frame frame;
    private final Run run;

    Expressions(Frame frame) {
        super(Set.of());
        this.frame = frame;
        this.run = frame.run;
    }

    Set<Value> value(@Nullable ExpressionTree tree) {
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
        Tree bare = tree == null ? null : Unit.withoutParentheses(tree);
        if (bare instanceof LiteralTree literal) {
            return literal.getValue();
        }
        return (bare instanceof IdentifierTree || bare instanceof MemberSelectTree)
                        && frame.unit.element(bare) instanceof VariableElement variable
                ? variable.getKind() == ElementKind.ENUM_CONSTANT ? variable : variable.getConstantValue()
                : null;
    }

    /** Evaluates an operand of which a number or a string is computed. */
    Set<Value> asText(ExpressionTree tree) {
        Set<Value> values = value(tree);
        return Value.union(Value.derived(values), run.calls.print(values, frame.site(tree)));
    }

    /** A path ends here, so what it leads to is copied. */
    private Set<Value> fetch(ExpressionTree tree) {
        return run.remoteCalls.fetch(frame.places.operand(tree), frame.site(tree), frame.type(tree));
    }

    @Override
    public Set<Value> visitIdentifier(IdentifierTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<Value> visitMemberSelect(MemberSelectTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<Value> visitArrayAccess(ArrayAccessTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<Value> visitTypeCast(TypeCastTree tree, Boolean isSole) {
        return fetch(tree);
    }

    @Override
    public Set<Value> visitParenthesized(ParenthesizedTree tree, Boolean isSole) {
        return value(tree.getExpression());
    }

    @Override
    public Set<Value> visitAssignment(AssignmentTree tree, Boolean isSole) {
        return frame.places.assign(tree.getVariable(), tree.getExpression(), false, isSole);
    }

    @Override
    public Set<Value> visitCompoundAssignment(CompoundAssignmentTree tree, Boolean isSole) {
        return frame.places.assign(tree.getVariable(), tree.getExpression(), true, isSole);
    }

    @Override
    public Set<Value> visitUnary(UnaryTree tree, Boolean isSole) {
        return Unit.assignedBy(tree) == null
                ? Value.derived(value(tree.getExpression()))
                : frame.places.assign(tree.getExpression(), null, true, isSole);
    }

    @Override
    public Set<Value> visitBinary(BinaryTree tree, Boolean isSole) {
        ExpressionTree left = tree.getLeftOperand();
        ExpressionTree right = tree.getRightOperand();
        switch (tree.getKind()) {
            case CONDITIONAL_AND, CONDITIONAL_OR -> {
                return Value.derived(Value.union(value(left), either(right)));
            }
            case EQUAL_TO, NOT_EQUAL_TO -> {
                if (left.getKind() == Tree.Kind.NULL_LITERAL || right.getKind() == Tree.Kind.NULL_LITERAL) {
                    frame.places.operand(left.getKind() == Tree.Kind.NULL_LITERAL ? right : left);
                    return Set.of();
                }
                Set<Value> first = value(left);
                Set<Value> second = value(right);
                run.identities.compare(first, frame.site(left), second, frame.site(right));
                return Value.derived(Value.union(first, second));
            }
            default -> {
                return Value.derived(Value.union(asText(left), asText(right)));
            }
        }
    }

    /** Evaluates one of two expressions, or perhaps a single one. */
    private Set<Value> either(ExpressionTree... choices) {
        Set<Value> values = new LinkedHashSet<>();
        List<Runnable> arms = new ArrayList<>();
        for (ExpressionTree choice : choices) {
            arms.add(() -> values.addAll(value(choice)));
        }
        frame.jumps.either(arms, false);
        return values;
    }

    @Override
    public Set<Value> visitConditionalExpression(ConditionalExpressionTree tree, Boolean isSole) {
        Set<Value> condition = Value.derived(value(tree.getCondition()));
        return Value.union(condition, either(tree.getTrueExpression(), tree.getFalseExpression()));
    }

    @Override
    public Set<Value> visitSwitchExpression(SwitchExpressionTree tree, Boolean isSole) {
        return frame.jumps.target(
                Jumps.Kind.YIELD, null, () -> frame.statements.cases(tree.getExpression(), tree.getCases(), true));
    }

    @Override
    public Set<Value> visitInstanceOf(InstanceOfTree tree, Boolean isSole) {
        if (tree.getPattern() == null) {
            frame.places.operand(tree.getExpression());
        } else {
            new Patterns(frame).scan(tree.getPattern(), value(tree.getExpression()));
        }
        return Set.of();
    }

    @Override
    public Set<Value> visitNewArray(NewArrayTree tree, Boolean isSole) {
        tree.getDimensions().forEach(this::value);
        Instance array =
                run.creations.array(frame.type(tree), tree.getDimensions().size());
        List<? extends ExpressionTree> elements = Objects.requireNonNullElse(tree.getInitializers(), List.of());
        for (int i = 0; i < elements.size(); i++) {
            run.heap.put(array, i, value(elements.get(i)));
        }
        return Set.of(array);
    }

    @Override
    public Set<Value> visitLambdaExpression(LambdaExpressionTree tree, Boolean isSole) {
        return Set.of(run.closures.create(frame, tree));
    }

    @Override
    public Set<Value> visitMemberReference(MemberReferenceTree tree, Boolean isSole) {
        return Set.of(run.closures.create(frame, tree));
    }

    @Override
    public Set<Value> visitNewClass(NewClassTree tree, Boolean isSole) {
        return new Invocations(frame).create(tree);
    }

    @Override
    public Set<Value> visitMethodInvocation(MethodInvocationTree tree, Boolean isSole) {
        return new Invocations(frame).invoke(tree, isSole);
    }
}
