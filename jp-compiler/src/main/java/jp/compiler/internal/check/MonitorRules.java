package jp.compiler.internal.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.Set;
import javax.lang.model.element.Element;
import jp.compiler.internal.text.Problem;
import org.jspecify.annotations.Nullable;

/** Refuses the uses of a monitor that may be on another node. Where the type does not show that, the runtime refuses. */
final class MonitorRules extends Pass {
    private static final Set<String> METHODS = Set.of("wait", "notify", "notifyAll");

    MonitorRules(Unit unit) {
        super(unit);
    }

    @Override
    void visit(Tree tree, TreePath path) {
        if (tree instanceof SynchronizedTree block) {
            check("synchronized", block.getExpression(), path);
        } else if (tree instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree select) {
            checkCall(tree, select.getExpression(), path);
        } else if (tree instanceof MemberReferenceTree reference) {
            checkCall(tree, reference.getQualifierExpression(), path);
        }
    }

    private void checkCall(Tree call, ExpressionTree receiver, TreePath path) {
        Element method = unit.element(call);
        if (method != null
                && Program.isNamed(method.getEnclosingElement(), "java.lang.Object")
                && METHODS.contains(method.getSimpleName().toString())) {
            check(method.getSimpleName().toString(), receiver, path);
        }
    }

    private void check(String use, ExpressionTree monitor, TreePath path) {
        String what = foreign(Unit.withoutCasts(monitor), path);
        if (what != null) {
            unit.error(Unit.withoutParentheses(monitor), Problem.FOREIGN_MONITOR, use, what);
        }
    }

    private @Nullable String foreign(ExpressionTree monitor, TreePath path) {
        if (Unit.isSelf(monitor)) {
            return null;
        }
        if (program.isRemote(unit.type(monitor))) {
            return "a remote object";
        }
        Element ownStatics = Code.at(unit, path).ownStatics();
        if (monitor instanceof MemberSelectTree select && Unit.nameOf(select).equals("class")) {
            Element type = unit.element(select.getExpression());
            return type != null && program.isRemote(type) && !type.equals(ownStatics) ? "a remote class" : null;
        }
        Element field = unit.element(monitor);
        if (field != null && program.isRemoteField(field) && Program.isStatic(field)) {
            return Program.ownerOf(field).equals(ownStatics) ? null : "a remote class's static variable";
        }
        Paths.Root root = new Paths(unit).rootOf(monitor, path);
        return root == null || root.own() ? null : "a remote object's field";
    }
}
