package jp.compiler.internal.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import java.util.List;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.TextEdit;
import org.jspecify.annotations.Nullable;

/** Rewrites a {@code System.arraycopy} from or to a path, so that only the range moves. */
final class ArraycopyMarks {
    private final SourceUnit unit;
    private final PathRecognizer paths;

    ArraycopyMarks(SourceUnit unit) {
        this.unit = unit;
        this.paths = new PathRecognizer(unit);
    }

    void mark(MethodInvocationTree call, TreePath path) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        PathRecognizer.Root source = paths.rootOf(arguments.get(0), path);
        PathRecognizer.Root target = paths.rootOf(arguments.get(2), path);
        if ((source == null && target == null) || !unit.requireText(call)) {
            return;
        }
        int start = unit.start(call);
        int first = unit.start(arguments.get(0));
        if (!isTypeName(call.getMethodSelect())) {
            // A qualifier that is an expression must still be evaluated.
            unit.error(call, CompileError.UNSUPPORTED_EXPRESSION, "arraycopy is called on an object");
        } else if (isOneTrip(arguments, source, target)) {
            // The length moves forward, so that each half has all its operands: $paste($slice(a, i, n), b, j)
            unit.edit(TextEdit.replace(start, first, "$paste($slice("));
            int afterSource = unit.end(arguments.get(1));
            unit.edit(TextEdit.replace(afterSource, unit.start(arguments.get(2)), ", " + arguments.get(4) + "), "));
            unit.edit(TextEdit.replace(unit.end(arguments.get(3)), unit.end(call), ")"));
        } else {
            boolean within = source != null && target != null && isSameOwner(source, target, arguments);
            unit.edit(TextEdit.replace(start, first, within ? "$arraycopyWithin(" : "$arraycopy("));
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
                || ProgramModel.isNamed(unit.element(select.getExpression()), "java.lang.System");
    }

    /** Own code keeps its single copy, and a length that is more than a line of names and arithmetic stays in place. */
    private boolean isOneTrip(
            List<? extends ExpressionTree> arguments,
            PathRecognizer.@Nullable Root source,
            PathRecognizer.@Nullable Root target) {
        PathRecognizer.Root only = source == null ? target : target == null ? source : null;
        return only != null
                && !only.own()
                && OperandEffects.of(unit, arguments) == OperandEffects.NONE
                && !arguments.get(4).toString().matches("(?s).*(\\R|\\bthis\\b(?!\\.)).*");
    }

    private boolean isSameOwner(
            PathRecognizer.Root source, PathRecognizer.Root target, List<? extends ExpressionTree> arguments) {
        if (ProgramModel.isStatic(source.field()) || ProgramModel.isStatic(target.field())) {
            return ProgramModel.isStatic(source.field())
                    && ProgramModel.isStatic(target.field())
                    && ProgramModel.ownerOf(source.field())
                            .equals(target.field().getEnclosingElement());
        }
        ExpressionTree first = source.receiver();
        ExpressionTree second = target.receiver();
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return first.toString().equals(second.toString())
                && OperandEffects.of(unit, arguments.subList(0, 3)) == OperandEffects.NONE;
    }
}
