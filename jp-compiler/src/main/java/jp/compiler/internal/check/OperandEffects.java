package jp.compiler.internal.check;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** How much a path's operands can do, which decides whether the steps before them may be put off until after them. */
enum OperandEffects {
    /** They only read and compute. */
    NONE,
    /** They may change what the path reads. */
    SOME,
    /** They hold statements, around which javac may move the path's value into a variable of its own. */
    STATEMENTS;

    /** JDK classes whose methods only compute, given primitives and strings. */
    private static final Set<String> VALUE_CLASSES = Set.of(
            "java.lang.Math",
            "java.lang.StrictMath",
            "java.lang.String",
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double");

    static OperandEffects of(SourceUnit unit, List<? extends ExpressionTree> operands) {
        Scan scan = new Scan(unit);
        scan.scan(operands, null);
        return scan.found;
    }

    /** Whether string conversion of this type runs no code of the program's. */
    static boolean isPlainValue(SourceUnit unit, @Nullable TypeMirror type) {
        return type != null
                && (type.getKind().isPrimitive()
                        || type.getKind() == TypeKind.NULL
                        || isValueClass(unit.program.classOf(type)));
    }

    private static boolean isValueClass(@Nullable Element type) {
        return type != null && VALUE_CLASSES.contains(type.toString());
    }

    private static final class Scan extends TreeScanner<@Nullable Void, @Nullable Void> {
        private final SourceUnit unit;
        private OperandEffects found = NONE;

        Scan(SourceUnit unit) {
            this.unit = unit;
        }

        @Override
        public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
            if (tree == null || tree instanceof LambdaExpressionTree) {
                return null;
            }
            if (tree instanceof SwitchExpressionTree
                    || (tree instanceof InstanceOfTree test && test.getPattern() != null)) {
                found = STATEMENTS;
            } else if (found == NONE && acts(tree)) {
                found = SOME;
            }
            return super.scan(tree, null);
        }

        private boolean acts(Tree tree) {
            return switch (tree.getKind()) {
                case NEW_CLASS -> true;
                case METHOD_INVOCATION -> !onlyComputes((MethodInvocationTree) tree);
                case PLUS ->
                    !isPlainValue(unit, unit.type(((BinaryTree) tree).getLeftOperand()))
                            || !isPlainValue(unit, unit.type(((BinaryTree) tree).getRightOperand()));
                default -> TreePass.assignedBy(tree) != null;
            };
        }

        private boolean onlyComputes(MethodInvocationTree call) {
            return unit.element(call) instanceof ExecutableElement method
                    && method.getKind() == ElementKind.METHOD
                    && isValueClass(method.getEnclosingElement())
                    && call.getArguments().stream().allMatch(argument -> isPlainValue(unit, unit.type(argument)));
        }
    }
}
