package jp.compiler.internal.check;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import jp.compiler.internal.text.CompileError;

/** Refuses the uses of a monitor that look as if all nodes shared it, and that would lock a copy. */
final class MonitorRules extends TreePass {
    private static final Set<String> METHODS = Set.of("wait", "notify", "notifyAll");

    MonitorRules(SourceUnit unit) {
        super(unit);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof SynchronizedTree block) {
            check(block.getExpression(), path, false);
        } else if (tree instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree select
                && isMonitorMethod(tree)) {
            check(select.getExpression(), path, false);
        } else if (tree instanceof MemberReferenceTree reference && isMonitorMethod(tree)) {
            check(reference.getQualifierExpression(), path, true);
        }
    }

    private boolean isMonitorMethod(Tree call) {
        Element method = unit.element(call);
        return method != null
                && ProgramModel.isNamed(method.getEnclosingElement(), "java.lang.Object")
                && METHODS.contains(method.getSimpleName().toString());
    }

    /** @param detached whether the value leaves its path before it is used */
    private void check(ExpressionTree expression, TreePath path, boolean detached) {
        ExpressionTree monitor = SourceUnit.withoutCasts(expression);
        if (program.isRemote(unit.type(monitor))) {
            return;
        }
        Element field = unit.element(monitor);
        if (monitor instanceof ConditionalExpressionTree choice) {
            check(choice.getTrueExpression(), path, true);
            check(choice.getFalseExpression(), path, true);
        } else if (field != null && isKeptOnEveryNode(field)) {
            if (!ProgramModel.ownerOf(field).equals(CodeOwner.at(unit, path).ownStatics())) {
                unit.error(monitor, CompileError.REPLICATED_MONITOR, field.getSimpleName());
            }
        } else if (detached) {
            PathRecognizer.Root root = new PathRecognizer(unit).rootOf(monitor, path);
            if (root != null && !root.own()) {
                unit.error(monitor, CompileError.COPIED_MONITOR, root.field().getSimpleName());
            }
        }
    }

    private boolean isKeptOnEveryNode(Element field) {
        return field.getKind() == ElementKind.FIELD
                && !field.getSimpleName().contentEquals("class")
                && program.isRemote(field.getEnclosingElement())
                && program.isReplicated(field)
                && (!program.isShared(field) || program.isNeverCopied(field.asType()));
    }
}
