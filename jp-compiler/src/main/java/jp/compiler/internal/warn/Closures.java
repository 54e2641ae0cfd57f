package jp.compiler.internal.warn;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.warn.Call.Argument;
import jp.compiler.internal.warn.Ref.Kind;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/**
 * Lambdas, method references and inner objects. The code of a lambda or an anonymous class is taken to run where it
 * stands, and the closure remembers whether that changed something that it captured.
 */
final class Closures {
    private final Expressions walk;
    private final Flow flow;
    private final Unit unit;
    private final Trace trace;

    Closures(Expressions walk) {
        this.walk = walk;
        this.flow = walk.flow;
        this.unit = walk.unit;
        this.trace = walk.trace;
    }

    /** @param elements what the function is called with, repeatedly; null if that is not known */
    Set<Ref> function(ExpressionTree tree, @Nullable Set<Ref> elements) {
        Set<Ref> given = elements == null ? Set.of() : elements;
        Set<Ref> captured = new LinkedHashSet<>();
        Runnable code;
        if (tree instanceof LambdaExpressionTree lambda) {
            for (Element variable : Index.capturedBy(unit, lambda)) {
                captured.addAll(walk.local(variable));
            }
            if (!flow.program.isRemote(walk.body.owner)) {
                captured.add(flow.self);
            }
            code = () -> lambda(lambda, given);
        } else if (tree instanceof MemberReferenceTree reference
                && unit.element(tree) instanceof ExecutableElement method) {
            code = reference(reference, method, given, captured);
        } else {
            return Set.of();
        }
        Ref function = new Ref(Kind.NEW, null);
        run(function, captured, elements == null ? code : () -> walk.statements.repeat(code));
        return Set.of(function);
    }

    private void lambda(LambdaExpressionTree lambda, Set<Ref> given) {
        for (VariableTree parameter : lambda.getParameters()) {
            if (unit.element(parameter) instanceof VariableElement variable) {
                trace.state.locals.put(variable, given);
            }
        }
        if (!(lambda.getBody() instanceof ExpressionTree result)) {
            walk.statements.scan(lambda.getBody(), null);
        } else if (returnsNothing(lambda)) {
            walk.perform(result);
        } else {
            trace.yieldValue(walk.value(result), result);
        }
    }

    private boolean returnsNothing(Tree function) {
        TypeElement type = flow.program.classOf(unit.type(function));
        for (TypeElement above : type == null ? Set.<TypeElement>of() : flow.program.supertypes(type)) {
            for (Element member : above.getEnclosedElements()) {
                if (member instanceof ExecutableElement method
                        && method.getModifiers().contains(Modifier.ABSTRACT)) {
                    return method.getReturnType().getKind() == TypeKind.VOID;
                }
            }
        }
        return false;
    }

    private Runnable reference(
            MemberReferenceTree reference, ExecutableElement method, Set<Ref> given, Set<Ref> captured) {
        List<Argument> arguments = new ArrayList<>();
        for (Element parameter : method.getParameters()) {
            arguments.add(new Argument(reference, flow.kinds.isCopied(parameter.asType()) ? given : Set.of()));
        }
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            return () -> walk.calls.create(method, null, reference, arguments);
        }
        ExpressionTree qualifier = reference.getQualifierExpression();
        boolean bound = Unit.isSelf(qualifier) || !(unit.element(qualifier) instanceof TypeElement);
        Set<Ref> receiver = bound ? walk.leave(walk.calls.receiver(method, qualifier), qualifier) : given;
        if (bound && !flow.program.isRemote(unit.type(qualifier))) {
            captured.addAll(receiver);
        }
        Call call = new Call(reference, receiver, arguments, returnsNothing(reference));
        return () -> walk.calls.call(method, qualifier, call);
    }

    /** Gives a new inner object its enclosing instances and the variables that its class captures. */
    void capture(Ref object, TypeElement type, @Nullable Set<Ref> enclosing) {
        Index.Declared declared = flow.index.classes.get(type);
        if (declared == null || !type.getNestingKind().isNested() || Program.isStatic(type)) {
            return;
        }
        if (type.getNestingKind() != NestingKind.MEMBER) {
            for (Element variable :
                    Index.capturedBy(declared.site().unit(), declared.site().tree())) {
                trace.heap.store(object.child(variable), walk.local(variable));
            }
        }
        for (Element around = type.getEnclosingElement(); around != null; around = around.getEnclosingElement()) {
            if (around instanceof TypeElement outer && enclosing != null) {
                trace.heap.store(object.child(outer), enclosing);
                return;
            } else if (around instanceof TypeElement outer && !walk.body.isStatic) {
                trace.heap.store(object.child(outer), walk.self(outer));
            }
        }
    }

    /** Allows for the calls on a new object that no source shows. */
    void expose(Ref object, TypeElement type, Tree creation) {
        Index.Declared declared = flow.index.classes.get(type);
        if (declared == null) {
            return;
        }
        if (type.getNestingKind() != NestingKind.ANONYMOUS) {
            trace.node.callees.addAll(flow.index.callbacksOf(type));
            return;
        }
        Set<Ref> captured = new LinkedHashSet<>(trace.heap.reach(Set.of(object)));
        captured.remove(object);
        if (flow.program.isRemote(walk.body.owner)) {
            captured.remove(flow.self);
        }
        run(object, captured, () -> {
            for (Body method : declared.bodies()) {
                if (method.isMethod()) {
                    walk.replay.call(method, new Call(creation, Set.of(object), List.of(), false));
                }
            }
        });
    }

    private void run(Ref object, Set<Ref> captured, Runnable code) {
        Body around = trace.node;
        Map<Ref, Site> outerWrites = trace.closureWrites;
        Map<Ref, Site> writes = new LinkedHashMap<>();
        Body closure = new Body(around.owner, null, false);
        around.callees.add(closure);
        object.closure = closure;
        boolean fetched = trace.fetched;
        trace.node = closure;
        trace.closureWrites = writes;
        Set<Ref> reached = trace.heap.reach(captured);
        code.run();
        trace.node = around;
        trace.closureWrites = outerWrites;
        trace.fetched = fetched;
        writes.forEach((variable, site) -> {
            if (outerWrites != null) {
                outerWrites.putIfAbsent(variable, site);
            }
            if (closure.capturedChange == null && isCopiedWith(variable, reached)) {
                closure.capturedChange = site;
                closure.locksCaptured = variable.step == Step.MONITOR;
            }
        });
    }

    private boolean isCopiedWith(Ref variable, Set<Ref> captured) {
        for (Ref holder = variable.parent; holder != null; holder = holder.parent) {
            if (captured.contains(holder)) {
                return !flow.staysAtOwner(variable);
            }
        }
        return false;
    }
}
