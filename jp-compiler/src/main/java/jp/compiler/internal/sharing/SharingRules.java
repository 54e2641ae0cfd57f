package jp.compiler.internal.sharing;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.check.TreePass;
import jp.compiler.internal.text.CompileError;
import org.jspecify.annotations.Nullable;

/** Refuses the marks that cannot have their meaning, and the stores of objects whose types show that they cannot be shared. */
public final class SharingRules extends TreePass {
    private final ShareableTypes types;

    public SharingRules(SourceUnit unit) {
        super(unit);
        this.types = new ShareableTypes(program);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof VariableTree declaration
                && unit.element(tree) instanceof VariableElement variable
                && program.isShared(variable)) {
            checkDeclaration(declaration, variable);
        } else if (tree instanceof AssignmentTree assignment) {
            checkStore(variableBehind(assignment.getVariable()), assignment.getExpression());
        } else if (tree instanceof NewClassTree creation) {
            checkArguments(tree, creation.getArguments());
        } else if (tree instanceof MethodInvocationTree call) {
            checkArguments(tree, call.getArguments());
            checkHandle(call);
        }
    }

    private void checkDeclaration(VariableTree declaration, VariableElement variable) {
        TypeMirror type = variable.asType();
        boolean isConstant =
                variable.getModifiers().contains(Modifier.FINAL) && isImmutableCollection(declaration.getInitializer());
        TypeElement obstacle = isConstant ? null : types.obstacleIn(type, false);
        // A remote object's field exists once already, and a reference to a remote object is never copied.
        boolean existsOnce =
                ProgramModel.isStatic(variable) || program.isRemoteField(variable) || program.isRemote(type);
        if (obstacle != null) {
            refuse(declaration, variable, obstacle);
        } else if ((isConstant || program.isNeverCopied(type)) && !existsOnce) {
            unit.error(declaration, CompileError.SHARED_VALUE, variable.getSimpleName());
        } else if (program.isReadOnly(variable) && ProgramModel.isAnnotated(variable, ProgramModel.SHARED)) {
            unit.error(declaration, CompileError.SHARED_READ_ONLY, variable.getSimpleName());
        } else if (variable.getEnclosingElement() instanceof ExecutableElement method
                && method.getParameters().contains(variable)) {
            checkOverride(declaration, variable, method);
        } else if (declaration.getInitializer() != null) {
            checkStore(variable, declaration.getInitializer());
        }
    }

    /** An aggregated call, which passes no smart handle, knows only the method that it names. */
    private void checkOverride(VariableTree declaration, VariableElement parameter, ExecutableElement method) {
        TypeElement owner = ProgramModel.ownerOf(method);
        int position = method.getParameters().indexOf(parameter);
        for (TypeElement above : program.supertypes(owner)) {
            for (ExecutableElement other : ElementFilter.methodsIn(above.getEnclosedElements())) {
                if (program.isRemote(above)
                        && program.elements.overrides(method, other, owner)
                        && !program.isShared(other.getParameters().get(position))) {
                    unit.error(declaration, CompileError.SHARED_OVERRIDE, parameter.getSimpleName(), above);
                    return;
                }
            }
        }
    }

    private @Nullable Element variableBehind(ExpressionTree target) {
        ExpressionTree bare = SourceUnit.withoutCasts(target);
        return bare instanceof ArrayAccessTree access ? variableBehind(access.getExpression()) : unit.element(bare);
    }

    private void checkArguments(Tree call, List<? extends ExpressionTree> arguments) {
        if (unit.element(call) instanceof ExecutableElement callee
                && !callee.getParameters().isEmpty()) {
            List<? extends VariableElement> parameters = callee.getParameters();
            for (int i = 0; i < arguments.size(); i++) {
                checkStore(parameters.get(Math.min(i, parameters.size() - 1)), arguments.get(i));
            }
        }
    }

    private void checkStore(@Nullable Element variable, ExpressionTree stored) {
        if (variable == null || !program.isShared(variable) || types.obstacleIn(variable.asType(), false) != null) {
            return;
        }
        ExpressionTree value = SourceUnit.withoutCasts(stored);
        if (value instanceof ConditionalExpressionTree choice) {
            checkStore(variable, choice.getTrueExpression());
            checkStore(variable, choice.getFalseExpression());
            return;
        }
        boolean isExact = value instanceof NewClassTree
                || value instanceof LambdaExpressionTree
                || value instanceof MemberReferenceTree;
        TypeElement obstacle = isImmutableCollection(value) ? null : types.obstacleIn(unit.type(value), isExact);
        if (obstacle != null) {
            refuse(value, variable, obstacle);
        } else if (value instanceof NewArrayTree array && array.getInitializers() != null) {
            array.getInitializers().forEach(element -> checkStore(variable, element));
        }
    }

    /** Whether it is a call such as {@code List.of("a")}, whose elements may be values that can be shared. */
    private boolean isImmutableCollection(@Nullable ExpressionTree value) {
        return value instanceof MethodInvocationTree
                && unit.element(value) instanceof ExecutableElement factory
                && (ProgramModel.ownerOf(factory) + "." + factory.getSimpleName())
                        .matches(
                                "java\\.util\\.(List|Set|Map)\\.(of|ofEntries|copyOf)|java\\.util\\.stream\\.Stream\\.toList")
                && types.mayHoldOnlyValues(unit.type(value));
    }

    private void refuse(Tree place, Element variable, TypeElement obstacle) {
        String fix = ProgramModel.isNamed(obstacle, "java.lang.Object")
                ? "For a lock, use a shared array, such as new int[0], or a remote object."
                : obstacle.getQualifiedName().toString().startsWith("java.")
                        ? "Use an array or a class of jp.sync, or keep the object in a field of a remote object."
                        : "Make the class remote, or keep its data in shared arrays. If its objects never change, let it implement karmi.Immutable.";
        if (!ProgramModel.isAnnotated(variable, ProgramModel.SHARED)) {
            fix += " Or move the mark from the class to those of its variables that need it.";
        }
        String name = obstacle.getSimpleName().isEmpty() ? "an anonymous class" : obstacle.getSimpleName() + "";
        unit.error(place, CompileError.NOT_SHAREABLE, variable.getSimpleName(), name, fix);
    }

    /** A handle acts on this node's copy of the variable, so its compare-and-set would not exclude other nodes. */
    private void checkHandle(MethodInvocationTree call) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        if (SourceUnit.nameOf(call.getMethodSelect()).equals("findStaticVarHandle")
                && arguments.size() == 3
                && arguments.get(0) instanceof MemberSelectTree literal
                && unit.element(literal.getExpression()) instanceof TypeElement owner
                && arguments.get(1) instanceof LiteralTree name) {
            for (VariableElement field : ElementFilter.fieldsIn(program.elements.getAllMembers(owner))) {
                if (field.getSimpleName().toString().equals(name.getValue()) && program.isShared(field)) {
                    unit.error(call, CompileError.SHARED_HANDLE, field.getSimpleName());
                }
            }
        }
    }
}
