package jp.compiler.internal.sharing;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.check.TreePass;
import jp.compiler.internal.text.TextEdit;
import org.jspecify.annotations.Nullable;

/** Puts a {@code $share} mark wherever a marked local variable gets a value, since no class file records its annotation. */
public final class LocalVariableMarks extends TreePass {
    public LocalVariableMarks(SourceUnit unit) {
        super(unit);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof AssignmentTree assignment) {
            Element variable = unit.element(SourceUnit.withoutParentheses(assignment.getVariable()));
            if (variable != null && needsMark(variable)) {
                markValue(assignment.getExpression(), variable, "");
            }
        } else if (tree instanceof VariableTree declaration
                && unit.element(tree) instanceof VariableElement variable
                && needsMark(variable)) {
            ExpressionTree value = declaration.getInitializer();
            if (value == null) {
                markBinding("$share(" + variable + siteOf(variable, tree), path.getParentPath());
            } else {
                boolean lacksType = value instanceof NewArrayTree array && array.getType() == null;
                markValue(value, variable, lacksType ? "new " + textOf(declaration.getType()) : "");
            }
        }
    }

    private boolean needsMark(Element variable) {
        return !variable.getKind().isField() && program.isShared(variable) && !program.isNeverCopied(variable.asType());
    }

    private static String textOf(Tree type) {
        if (type instanceof AnnotatedTypeTree annotated) {
            return textOf(annotated.getUnderlyingType());
        }
        return type instanceof ArrayTypeTree array ? textOf(array.getType()) + "[]" : type.toString();
    }

    private void markValue(ExpressionTree value, Element variable, String creation) {
        TypeMirror type = unit.type(value);
        if (type != null && !program.isNeverCopied(type)) {
            unit.wrap(value, "$share(" + creation, siteOf(variable, value));
        }
    }

    /** The end of a mark. */
    private String siteOf(Element variable, Tree place) {
        return ", " + program.elements.getConstantExpression(variable + " (" + unit.placeOf(place) + ")") + ")";
    }

    /** For a variable that gets its value from a loop, a call or a pattern. The weaver sees to a method's parameters. */
    private void markBinding(String mark, TreePath around) {
        Tree tree = around.getLeaf();
        if (tree instanceof EnhancedForLoopTree loop) {
            markBefore(loop.getStatement(), mark, "");
        } else if (tree instanceof LambdaExpressionTree lambda) {
            boolean isVoid = Optional.ofNullable(program.classOf(unit.type(lambda)))
                    .flatMap(program::functionOf)
                    .filter(function -> function.getReturnType().getKind() == TypeKind.VOID)
                    .isPresent();
            markBefore(lambda.getBody(), mark, isVoid ? "" : "return ");
        } else if (tree.getKind().name().contains("PATTERN")) {
            markPattern(mark, around);
        }
    }

    private void markPattern(String mark, TreePath pattern) {
        TreePath path = pattern.getParentPath();
        if (path.getLeaf() instanceof InstanceOfTree test) {
            unit.wrap(test, "(", " && " + alwaysTrue(mark) + ")");
        } else if (path.getLeaf() instanceof CaseTree arm) {
            markCase(mark, arm);
        } else {
            markPattern(mark, path);
        }
    }

    /** A new guard would change which cases the switch covers, so the mark goes into the one that is there, and into the body. */
    private void markCase(String mark, CaseTree arm) {
        // JDK 17 has no method that gives the guard.
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree part, @Nullable Void unused) {
                if (part instanceof ExpressionTree && part != arm.getBody()) {
                    unit.wrap(part, alwaysTrue(mark) + " && (", ")");
                }
                return null;
            }
        }.visitCase(arm, null);
        List<? extends StatementTree> statements = arm.getStatements();
        if (arm.getBody() != null) {
            markBefore(arm.getBody(), mark, "yield ");
        } else if (!statements.isEmpty()) {
            int start = unit.start(statements.get(0));
            unit.edit(TextEdit.before(start, unit.end(arm) + 1, mark + "; "));
        }
    }

    private static String alwaysTrue(String mark) {
        return "(" + mark + " != null | true)";
    }

    /** @param keyword what makes a statement of an expression */
    private void markBefore(Tree body, String mark, String keyword) {
        if (body instanceof ExpressionTree) {
            // The semicolon of a case stays behind the expression, so the block must be one of a switch of its own.
            boolean isCase = keyword.startsWith("yield");
            unit.wrap(
                    body,
                    (isCase ? "switch (0) { default -> " : "") + "{ " + mark + "; " + keyword,
                    isCase ? "; } }" : "; }");
        } else {
            unit.wrap(body, "{ " + mark + "; ", " }");
        }
    }
}
