package jp.compiler.internal.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import java.util.List;
import jp.compiler.internal.text.Edit;
import jp.compiler.internal.text.Problem;
import org.jspecify.annotations.Nullable;

/** Rewrites a {@code System.arraycopy} from or to a path, so that only the range moves. */
final class ArraycopyMarks {
    private final Unit unit;
    private final Paths paths;

    ArraycopyMarks(Unit unit) {
        this.unit = unit;
        this.paths = new Paths(unit);
    }

    void mark(MethodInvocationTree call, TreePath path) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        Paths.Root source = paths.rootOf(arguments.get(0), path);
        Paths.Root target = paths.rootOf(arguments.get(2), path);
        if ((source == null && target == null) || !unit.requireText(call)) {
            return;
        }
        int start = unit.start(call);
        int first = unit.start(arguments.get(0));
        if (!isTypeName(call.getMethodSelect())) {
            // A qualifier that is an expression must still be evaluated.
            unit.error(call, Problem.UNSUPPORTED_EXPRESSION, "arraycopy is called on an object");
        } else if (isOneTrip(arguments, source, target)) {
            // The length moves forward, so that each half has all its operands: $paste($slice(a, i, n), b, j)
            unit.edit(Edit.replace(start, first, "$paste($slice("));
            int afterSource = unit.end(arguments.get(1));
            unit.edit(Edit.replace(afterSource, unit.start(arguments.get(2)), ", " + arguments.get(4) + "), "));
            unit.edit(Edit.replace(unit.end(arguments.get(3)), unit.end(call), ")"));
        } else {
            boolean within = source != null && target != null && isSameOwner(source, target, arguments);
            unit.edit(Edit.replace(start, first, within ? "$arraycopyWithin(" : "$arraycopy("));
            if (source != null) {
                unit.mark(arguments.get(0), "$pin");
            }
            if (target != null) {
                unit.mark(arguments.get(2), "$pin");
            }
        }
    }

    private boolean isTypeName(ExpressionTree method) {
        return !(method instanceof MemberSelectTree select)
                || Program.isNamed(unit.element(select.getExpression()), "java.lang.System");
    }

    /** Own code keeps its single copy, and a length that is more than a line of names and arithmetic stays in place. */
    private boolean isOneTrip(
            List<? extends ExpressionTree> arguments, Paths.@Nullable Root source, Paths.@Nullable Root target) {
        Paths.Root only = source == null ? target : target == null ? source : null;
        return only != null
                && !only.own()
                && Effects.of(unit, arguments) == Effects.NONE
                && !arguments.get(4).toString().matches("(?s).*(\\R|\\bthis\\b(?!\\.)).*");
    }

    private boolean isSameOwner(Paths.Root source, Paths.Root target, List<? extends ExpressionTree> arguments) {
        if (Program.isStatic(source.field()) || Program.isStatic(target.field())) {
            return Program.isStatic(source.field())
                    && Program.isStatic(target.field())
                    && Program.ownerOf(source.field()).equals(target.field().getEnclosingElement());
        }
        ExpressionTree first = source.receiver();
        ExpressionTree second = target.receiver();
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return first.toString().equals(second.toString()) && Effects.of(unit, arguments.subList(0, 3)) == Effects.NONE;
    }
}
