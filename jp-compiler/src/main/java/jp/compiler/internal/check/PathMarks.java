package jp.compiler.internal.check;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.classfile.PathRules;

/**
 * Marks what the weaver cannot see in bytecode. Unmarked, it puts off a path's steps until all its operands are there,
 * and takes every copy of {@code this} for {@code this}. A mark on what turns out to be no path changes nothing.
 */
final class PathMarks extends TreePass {
    private final PathRecognizer paths;

    PathMarks(SourceUnit unit) {
        super(unit);
        this.paths = new PathRecognizer(unit);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (!(tree instanceof ExpressionTree expression)) {
            return;
        }
        ExpressionTree assigned = assignedBy(tree);
        if (assigned != null) {
            visitAssignment(expression, assigned, path);
        } else if (tree instanceof ArrayAccessTree access
                && !tree.equals(assignedBy(user(path).getLeaf()))) {
            pinBefore(List.of(access.getIndex()), access.getExpression(), path);
        } else if (tree instanceof MethodInvocationTree call
                && unit.element(call) instanceof ExecutableElement callee) {
            visitCall(call, callee, path);
        } else if (SourceUnit.nameOf(tree).equals("this")
                && program.isRemote(unit.type(tree))
                && escapes(path)
                && unit.isInText(tree)) {
            // Generated code goes without: it then uses its own object directly, as plain Java would.
            unit.mark(tree, "$outside");
        }
    }

    private static TreePath user(TreePath path) {
        TreePath parent = path.getParentPath();
        return parent.getLeaf() instanceof ParenthesizedTree ? user(parent) : parent;
    }

    /** Whether this {@code this} can become a receiver within the method, by way of a variable or an operator. */
    private boolean escapes(TreePath self) {
        TreePath user = user(self);
        return switch (user.getLeaf().getKind()) {
            // A receiver parameter has this as its name.
            case VARIABLE -> ((VariableTree) user.getLeaf()).getInitializer() != null;
            case TYPE_CAST, CONDITIONAL_EXPRESSION, INSTANCE_OF, SWITCH, SWITCH_EXPRESSION, YIELD, CASE -> true;
            case ASSIGNMENT -> {
                Element variable = unit.element(Objects.requireNonNull(assignedBy(user.getLeaf())));
                boolean local = variable != null && variable.getKind() != ElementKind.FIELD;
                yield local || !(user.getParentPath().getLeaf() instanceof ExpressionStatementTree);
            }
            default -> false;
        };
    }

    private void visitAssignment(ExpressionTree assignment, ExpressionTree variable, TreePath path) {
        if (paths.rootOf(variable, path) == null) {
            return;
        }
        List<ExpressionTree> operands = new ArrayList<>();
        ExpressionTree holder = null;
        if (variable instanceof ArrayAccessTree access) {
            holder = access.getExpression();
            operands.add(access.getIndex());
        } else if (variable instanceof MemberSelectTree select && !program.isRemoteField(unit.element(variable))) {
            holder = select.getExpression();
        }
        if (assignment instanceof AssignmentTree simple) {
            operands.add(simple.getExpression());
        } else if (isOneStep(assignment, variable)) {
            unit.mark(assignment, "$update");
        } else if (holder != null) {
            // The read and the write are steps of their own, and must find the same holder.
            unit.mark(holder, "$pin");
            return;
        }
        if (holder != null) {
            pinBefore(operands, holder, path);
        }
    }

    /** Whether a compound assignment's read and write can be one step at the owner. */
    private boolean isOneStep(ExpressionTree assignment, ExpressionTree variable) {
        TypeMirror type = unit.type(variable);
        boolean unboxed = type != null && type.getKind().isPrimitive();
        if (!(assignment instanceof CompoundAssignmentTree compound)) {
            return unboxed;
        }
        return (unboxed || ProgramModel.isNamed(program.classOf(type), "java.lang.String"))
                && OperandEffects.isPlainValue(unit, unit.type(compound.getExpression()))
                && OperandEffects.of(unit, List.of(compound.getExpression())) == OperandEffects.NONE;
    }

    private void visitCall(MethodInvocationTree call, ExecutableElement callee, TreePath path) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        String owner = ProgramModel.ownerOf(callee).toString();
        String name = callee.getSimpleName().toString();
        if (owner.equals("java.lang.System") && name.equals("arraycopy")) {
            new ArraycopyMarks(unit).mark(call, path);
        } else if (PathRules.actsOnFirstArgument(owner, name)) {
            pinBefore(arguments.subList(1, arguments.size()), arguments.get(0), path);
        } else if (call.getMethodSelect() instanceof MemberSelectTree select
                && !ProgramModel.isStatic(callee)
                && !program.isRemote(callee.getEnclosingElement())
                && PathRules.LAZY_TYPES.stream().noneMatch(lazy -> program.isSubtype(callee.getReturnType(), lazy))) {
            pinBefore(arguments, select.getExpression(), path);
        }
    }

    private void pinBefore(List<? extends ExpressionTree> operands, ExpressionTree prefix, TreePath path) {
        PathRecognizer.Root root = paths.rootOf(prefix, path);
        if (root == null) {
            return;
        }
        OperandEffects effects = OperandEffects.of(unit, operands);
        // No operand can change a final field, so reading it later gives the same.
        boolean settled = root.tree().equals(SourceUnit.withoutParentheses(prefix)) && program.isFinal(root.field());
        if (effects == OperandEffects.STATEMENTS || (effects == OperandEffects.SOME && !settled)) {
            unit.mark(prefix, "$pin");
        }
    }
}
