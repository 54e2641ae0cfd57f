package jp.compiler.internal.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.text.CompileError;

/** Decides which static methods of one remote class run on node 0, and checks that these can take copies. */
final class StaticMethodPlacement {
    private final SourceUnit unit;
    private final TypeElement type;
    private final Map<ExecutableElement, TreePath> methods = new LinkedHashMap<>();

    /** Why a method runs on node 0, to follow "because it". */
    private final Map<ExecutableElement, String> reasons = new HashMap<>();

    StaticMethodPlacement(SourceUnit unit, TreePath declaration, TypeElement type) {
        this.unit = unit;
        this.type = type;
        for (Tree member : ((ClassTree) declaration.getLeaf()).getMembers()) {
            if (member instanceof MethodTree
                    && unit.element(member) instanceof ExecutableElement method
                    && ProgramModel.isStatic(method)) {
                methods.put(method, new TreePath(declaration, member));
            }
        }
    }

    void place(ClassFacts facts) {
        Map<ExecutableElement, Set<ExecutableElement>> callees = new LinkedHashMap<>();
        methods.forEach((method, path) -> callees.put(method, scan(method, path)));
        int known;
        do {
            known = reasons.size();
            callees.forEach((method, called) -> called.stream()
                    .filter(reasons::containsKey)
                    .findFirst()
                    .ifPresent(callee -> reasons.putIfAbsent(method, "calls " + callee.getSimpleName())));
        } while (reasons.size() > known);

        ParameterChanges changes = new ParameterChanges(unit, methods);
        reasons.forEach((method, reason) -> {
            facts.onNodeZero.add(unit.program.keyOf(method));
            changes.of(method).forEach((parameter, place) -> {
                if (!unit.program.isShared(parameter)) {
                    boolean isArray = parameter.asType().getKind() == TypeKind.ARRAY;
                    unit.error(
                            place,
                            CompileError.PARAMETER_CHANGED,
                            method.getSimpleName(),
                            parameter.getSimpleName(),
                            reason,
                            isArray ? "Mark the parameter @Shared, return" : "Return");
                }
            });
        });
    }

    /** Notes a method's own reason, and gives the class's static methods that it uses. */
    private Set<ExecutableElement> scan(ExecutableElement method, TreePath body) {
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
            reasons.put(method, "is synchronized");
        }
        Set<ExecutableElement> callees = new LinkedHashSet<>();
        new TreePass(unit) {
            @Override
            protected void visit(Tree tree, TreePath path) {
                Element used = tree instanceof ExpressionTree ? unit.element(tree) : null;
                if (used == null || !type.equals(used.getEnclosingElement()) || !ProgramModel.isStatic(used)) {
                    return;
                }
                if (used instanceof ExecutableElement callee) {
                    callees.add(callee);
                } else if (program.isRemoteField(used) && !program.isReplicated(used)) {
                    reasons.putIfAbsent(method, "uses the static variable " + used.getSimpleName());
                }
            }
        }.scan(body, null);
        return callees;
    }
}
