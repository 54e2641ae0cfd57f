package jp.compiler.internal.check;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a method visibly changes what a mutable parameter refers to: by an assignment, through one of the JDK's
 * well-known mutators, or through another of the given methods. It follows local variables that alias the parameter.
 */
final class ParameterChanges {
    private final SourceUnit unit;
    private final Map<ExecutableElement, TreePath> methods;
    private final Map<ExecutableElement, Map<Element, Tree>> found = new HashMap<>();

    /** The methods that return a part of their own object. */
    private final Set<ExecutableElement> revealing = new HashSet<>();

    private boolean receivers;

    /** One for which a method's {@code this} is a parameter too. The method's class stands for it. */
    static ParameterChanges withReceivers(SourceUnit unit, Map<ExecutableElement, TreePath> methods) {
        ParameterChanges changes = new ParameterChanges(unit, methods);
        changes.receivers = true;
        return changes;
    }

    ParameterChanges(SourceUnit unit, Map<ExecutableElement, TreePath> methods) {
        this.unit = unit;
        this.methods = methods;
    }

    /** The first change to each parameter. */
    Map<Element, Tree> of(ExecutableElement method) {
        Map<Element, Tree> changes = found.get(method);
        if (changes == null) {
            changes = new LinkedHashMap<>();
            // Entered before the scan, so that recursion ends.
            found.put(method, changes);
            TreePath body = methods.get(method);
            if (body != null) {
                new Scan(method, changes).scan(body, null);
            }
        }
        return changes;
    }

    private final class Scan extends TreePass {
        private final Map<Element, Tree> changes;
        private final @Nullable TypeElement self;

        /** For each variable that now reaches into a parameter, that parameter. */
        private final Map<Element, Element> aliases = new HashMap<>();

        /** The aliases that an assignment has ended only until the end of its block, by that position. */
        private final NavigableMap<Integer, Map<Element, Element>> suspended = new TreeMap<>();

        private final ExecutableElement method;

        Scan(ExecutableElement method, Map<Element, Tree> changes) {
            super(ParameterChanges.this.unit);
            this.method = method;
            this.changes = changes;
            this.self = receivers && !ProgramModel.isStatic(method) ? ProgramModel.ownerOf(method) : null;
            method.getParameters().forEach(parameter -> aliases.put(parameter, parameter));
        }

        @Override
        protected void visit(Tree tree, TreePath path) {
            while (!suspended.isEmpty() && suspended.firstKey() <= unit.start(tree)) {
                suspended.pollFirstEntry().getValue().forEach(aliases::putIfAbsent);
            }
            ExpressionTree assigned = assignedBy(tree);
            if (assigned instanceof IdentifierTree && self != null && isOwn(unit.element(assigned))) {
                changes.putIfAbsent(self, tree);
            } else if (assigned instanceof IdentifierTree) {
                if (tree instanceof AssignmentTree assignment) {
                    assign(assigned, assignment.getExpression(), path);
                }
            } else if (assigned instanceof ArrayAccessTree access) {
                changed(access.getExpression(), tree);
            } else if (assigned instanceof MemberSelectTree select) {
                changed(select.getExpression(), tree);
            } else if (tree instanceof VariableTree variable && variable.getInitializer() != null) {
                alias(variable, variable.getInitializer());
            } else if (tree instanceof EnhancedForLoopTree loop) {
                alias(loop.getVariable(), loop.getExpression());
            } else if (tree instanceof ReturnTree result && result.getExpression() != null) {
                if (self != null && self.equals(parameterBehind(result.getExpression())) && !isInClosure(path)) {
                    revealing.add(method);
                }
            } else if (tree instanceof MemberReferenceTree reference
                    && unit.element(tree) instanceof ExecutableElement callee) {
                if (changesItsReceiver(callee)
                        && !(unit.element(reference.getQualifierExpression()) instanceof TypeElement)) {
                    changed(reference.getQualifierExpression(), tree);
                }
            } else if (tree instanceof MethodInvocationTree call
                    && unit.element(call) instanceof ExecutableElement callee) {
                visitCall(call, callee);
            }
        }

        private void visitCall(MethodInvocationTree call, ExecutableElement callee) {
            List<? extends ExpressionTree> arguments = call.getArguments();
            if (call.getMethodSelect() instanceof MemberSelectTree select) {
                if (changesItsReceiver(callee)) {
                    changed(select.getExpression(), call);
                }
                if (callee.getSimpleName().contentEquals("forEach")
                        && !arguments.isEmpty()
                        && arguments.get(0) instanceof LambdaExpressionTree action) {
                    action.getParameters().forEach(element -> alias(element, select.getExpression()));
                }
            } else if (self != null && isOwn(callee) && changesItsReceiver(callee)) {
                changes.putIfAbsent(self, call);
            }
            for (int i = 0;
                    i < Math.min(arguments.size(), callee.getParameters().size());
                    i++) {
                if (JdkMutators.changesArgument(callee, i)
                        || of(callee).containsKey(callee.getParameters().get(i))) {
                    changed(arguments.get(i), call);
                }
            }
        }

        private boolean changesItsReceiver(ExecutableElement callee) {
            return receivers
                    ? of(callee).containsKey(ProgramModel.ownerOf(callee)) || JdkMutators.changesState(program, callee)
                    : JdkMutators.changesReceiver(program, callee);
        }

        private boolean isInClosure(TreePath path) {
            TreePath around = path;
            while (!(around.getLeaf() instanceof MethodTree || around.getLeaf() instanceof LambdaExpressionTree)) {
                around = around.getParentPath();
            }
            return !method.equals(unit.element(around.getLeaf()));
        }

        /** Whether a simple name means a member of the method's {@code this}. */
        private boolean isOwn(@Nullable Element member) {
            return self != null
                    && member != null
                    && (member.getKind() == ElementKind.FIELD || member.getKind() == ElementKind.METHOD)
                    && !ProgramModel.isStatic(member)
                    && program.supertypes(self).contains(ProgramModel.ownerOf(member));
        }

        /** Returns whether the value reaches into a parameter. */
        private boolean alias(Tree variable, ExpressionTree value) {
            Element local = unit.element(variable);
            // A remote element of a collection is no part of it.
            boolean apart = local != null && program.isRemote(local.asType()) && !program.isRemote(unit.type(value));
            Element parameter = apart ? null : parameterBehind(value);
            if (parameter != null && local != null && local.getKind() != ElementKind.FIELD) {
                aliases.put(local, parameter);
            }
            return parameter != null;
        }

        /** Another value ends an alias for the rest of the block that the assignment is a statement of. */
        private void assign(Tree variable, ExpressionTree value, TreePath assignment) {
            Element local = unit.element(variable);
            if (!alias(variable, value)
                    && assignment.getParentPath().getParentPath().getLeaf() instanceof BlockTree block) {
                Element parameter = aliases.remove(local);
                if (local != null && parameter != null) {
                    suspended
                            .computeIfAbsent(unit.end(block), end -> new HashMap<>())
                            .put(local, parameter);
                }
            }
        }

        private void changed(ExpressionTree object, Tree place) {
            Element parameter = parameterBehind(object);
            if (parameter != null) {
                changes.putIfAbsent(parameter, place);
            }
        }

        private @Nullable Element parameterBehind(ExpressionTree expression) {
            TypeMirror type = unit.type(expression);
            if (self != null && SourceUnit.isSelf(expression)) {
                return program.supertypes(self).contains(program.classOf(type)) ? self : null;
            }
            // A helper's parameter of a remote type counts if the helper is given this.
            if (receivers
                    && program.isRemote(type)
                    && SourceUnit.withoutCasts(expression) instanceof IdentifierTree name) {
                return aliases.get(unit.element(name));
            }
            if (type == null || program.immutability.neverCopied(type)) {
                return null;
            }
            ExpressionTree bare = SourceUnit.withoutCasts(expression);
            if (bare instanceof ArrayAccessTree access) {
                return parameterBehind(access.getExpression());
            }
            Element element = unit.element(bare);
            if (bare instanceof ConditionalExpressionTree choice) {
                Element first = parameterBehind(choice.getTrueExpression());
                Element second = parameterBehind(choice.getFalseExpression());
                return first == null || second instanceof TypeElement ? second : first;
            }
            if (bare instanceof MethodInvocationTree call && element instanceof ExecutableElement getter) {
                of(getter);
                if (!revealing.contains(getter) && !JdkMutators.givesPart(program, getter)) {
                    return null;
                }
                if (call.getMethodSelect() instanceof MemberSelectTree select) {
                    return parameterBehind(select.getExpression());
                }
                return isOwn(getter) ? self : null;
            }
            if (bare instanceof MemberSelectTree select && element != null && element.getKind() == ElementKind.FIELD) {
                return ProgramModel.isStatic(element) ? null : parameterBehind(select.getExpression());
            }
            if (bare instanceof IdentifierTree && isOwn(element)) {
                return self;
            }
            return bare instanceof IdentifierTree ? aliases.get(element) : null;
        }
    }
}
