package jp.compiler.internal.check;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.text.CompileError;
import org.jspecify.annotations.Nullable;

/**
 * Checks the lambdas that name an asynchronous call. Their parameter is no real object, and the call returns before the
 * method has run, so anything else that they did with either would be silently wrong.
 */
final class AsyncRules extends TreePass {
    AsyncRules(SourceUnit unit) {
        super(unit);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof LambdaExpressionTree lambda && namesCall(tree)) {
            check(lambda);
        } else if (tree instanceof MemberReferenceTree reference && namesCall(tree)) {
            Element method = unit.element(reference);
            if (unit.element(reference.getQualifierExpression()) instanceof TypeElement
                    && reference.getMode() == MemberReferenceTree.ReferenceMode.INVOKE) {
                checkMethod(tree, method);
            } else {
                unit.error(tree, CompileError.ASYNC_NOT_ONE_CALL);
            }
        }
    }

    private boolean namesCall(Tree function) {
        return program.isSubtype(unit.type(function), "jp.lang.Async.Call")
                || program.isSubtype(unit.type(function), "jp.lang.Async.Action");
    }

    private void check(LambdaExpressionTree lambda) {
        Element parameter =
                Objects.requireNonNull(unit.element(lambda.getParameters().get(0)));
        if (!(onlyExpressionOf(lambda.getBody()) instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree select
                && parameter.equals(unit.element(SourceUnit.withoutParentheses(select.getExpression()))))) {
            unit.error(lambda, CompileError.ASYNC_NOT_ONE_CALL);
            return;
        }
        checkMethod(call, unit.element(call));
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
                if (parameter.equals(unit.element(name))) {
                    unit.error(name, CompileError.ASYNC_PARAMETER_USED, name.getName());
                }
                return null;
            }
        }.scan(call.getArguments(), null);
    }

    private static @Nullable Tree onlyExpressionOf(Tree body) {
        Tree only = body instanceof BlockTree block && block.getStatements().size() == 1
                ? block.getStatements().get(0)
                : body;
        if (only instanceof ReturnTree statement) {
            only = statement.getExpression();
        } else if (only instanceof ExpressionStatementTree statement) {
            only = statement.getExpression();
        }
        return only instanceof ExpressionTree expression ? SourceUnit.withoutParentheses(expression) : null;
    }

    /** Only these have a smart handle, whatever the object's class. */
    private void checkMethod(Tree place, @Nullable Element method) {
        if (method == null) {
            return;
        }
        TypeElement owner = ProgramModel.ownerOf(method);
        String name = owner.getQualifiedName().toString();
        boolean ofLibrary = name.startsWith("java.") || name.startsWith("javax.");
        // The runtime checks that a remote class implements it. The JDK's interfaces may stand for jp.sync's classes.
        if (owner.getKind().isInterface() && method.getModifiers().contains(Modifier.ABSTRACT) && !ofLibrary) {
            return;
        }
        if (ProgramModel.isStatic(method)
                || !program.isRemote(owner)
                || name.startsWith("jp.lang.")
                || name.startsWith("jp.sync.")) {
            unit.error(place, CompileError.ASYNC_METHOD, owner.getSimpleName() + "." + method.getSimpleName());
        }
    }
}
