package jp.compiler.internal.copies.run;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Body;
import jp.compiler.internal.copies.program.Captures;
import org.jspecify.annotations.Nullable;

/** Makes and calls lambdas and method references, which are objects that hold what they captured. */
public final class Closures {
    /** The first object of each lambda and method reference. */
    public final Map<Tree, Instance> made = new LinkedHashMap<>();

    private final Run run;
    private final Map<Tree, Captures> captures = new HashMap<>();
    private final Map<Instance, Instance> places = new HashMap<>();
    private final Set<Instance> madeOutside = new HashSet<>();

    Closures(Run run) {
        this.run = run;
    }

    Instance create(Frame frame, ExpressionTree tree) {
        Instance closure = run.heap.instances.create(frame.type(tree));
        closure.code = frame.site(tree);
        if (made.putIfAbsent(tree, closure) == null && run.place != null) {
            places.put(closure, run.place);
        }
        if (tree instanceof MemberReferenceTree reference) {
            boolean isBound = isBound(frame, reference);
            run.heap.put(
                    closure,
                    Slot.TARGET,
                    isBound ? frame.expressions.value(reference.getQualifierExpression()) : Set.of());
            if (isBound || reference.getMode() == MemberReferenceTree.ReferenceMode.INVOKE) {
                noteOutside(closure, frame.isOutside);
                return closure;
            }
        }
        boolean usesThis = capture(closure, frame.site(tree), frame, false).usesThis;
        run.heap.put(closure, Slot.TARGET, usesThis ? frame.self : Set.of());
        return closure;
    }

    /** Where one of {@link #made} was made. */
    public @Nullable Instance placeOf(Instance closure) {
        return places.get(closure);
    }

    Captures capture(Instance closure, Site code, Frame frame, boolean isOutside) {
        Captures captured = captures.computeIfAbsent(code.tree(), unused -> new Captures(run.index, code));
        captured.variables.forEach(variable -> run.heap.put(closure, variable, frame.local(variable)));
        noteOutside(closure, isOutside || frame.isOutside);
        return captured;
    }

    private void noteOutside(Instance closure, boolean isOutside) {
        if (isOutside) {
            madeOutside.add(closure);
        }
    }

    boolean isOutside(Set<Value> closures) {
        for (Value value : closures) {
            if (value instanceof Instance closure && (closure.copy != null || madeOutside.contains(closure))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isBound(Frame frame, MemberReferenceTree reference) {
        ExpressionTree qualifier = reference.getQualifierExpression();
        Element element = frame.unit.element(qualifier);
        boolean isName = qualifier instanceof IdentifierTree || qualifier instanceof MemberSelectTree;
        return isName
                ? element instanceof VariableElement
                : !(qualifier instanceof ParameterizedTypeTree || qualifier instanceof ArrayTypeTree);
    }

    Set<Value> invoke(Instance closure, Call call) {
        Body body = run.index.bodyOf(Objects.requireNonNull(closure.code).tree());
        return run.methods.enter(body, call, () -> {
            Set<Value> holder = Set.of(closure);
            Frame frame = new Frame(run, body, run.heap.peek(holder, Slot.TARGET), isOutside(holder));
            Captures captured = captures.get(body.tree());
            for (Element variable : captured == null ? Set.<Element>of() : captured.variables) {
                frame.declare(variable, run.heap.peek(holder, variable));
            }
            return body.tree() instanceof LambdaExpressionTree lambda
                    ? invoke(frame, lambda, call)
                    : invoke(frame, (MemberReferenceTree) body.tree(), call);
        });
    }

    private Set<Value> invoke(Frame frame, LambdaExpressionTree lambda, Call call) {
        for (int i = 0; i < lambda.getParameters().size(); i++) {
            VariableTree parameter = lambda.getParameters().get(i);
            frame.declare(frame.unit.element(parameter), run.kinds.narrow(call.argument(i), frame.type(parameter)));
        }
        return frame.jumps.target(Jumps.Kind.RETURN, null, () -> {
            if (lambda.getBody() instanceof ExpressionTree result && !isVoid(call)) {
                frame.jumps.jump(Jumps.Kind.RETURN, null, frame.expressions.value(result));
            } else {
                frame.statements.execute(lambda.getBody());
            }
        });
    }

    private static boolean isVoid(Call call) {
        return call.method().getReturnType().getKind() == TypeKind.VOID;
    }

    private Set<Value> invoke(Frame frame, MemberReferenceTree reference, Call outer) {
        ExpressionTree qualifier = reference.getQualifierExpression();
        TypeMirror type = frame.type(qualifier);
        if (!(frame.unit.element(reference) instanceof ExecutableElement method)) {
            return Set.of();
        }
        boolean creates = reference.getMode() == MemberReferenceTree.ReferenceMode.NEW;
        boolean takesReceiver = !creates && !Program.isStatic(method) && !isBound(frame, reference);
        List<Argument> arguments = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            Set<Value> values = outer.argument(arguments.size() + (takesReceiver ? 1 : 0));
            arguments.add(new Argument(run.kinds.narrow(values, parameter.asType()), frame.site(reference)));
        }
        Call.Use use = isVoid(outer) || creates ? Call.Use.EFFECT : Call.Use.BOTH;
        Call call = new Call(
                frame.site(reference), method, Set.of(), arguments, creates ? type : method.getReturnType(), use);
        if (creates) {
            return type.getKind() == TypeKind.ARRAY
                    ? Set.of(run.creations.array(type, 1))
                    : run.creations.create(call, frame);
        }
        if (Program.isStatic(method)) {
            return run.calls.ofClass(call, frame.ownsStaticsOf(call.owner()));
        }
        Call complete = call.on(takesReceiver ? run.kinds.narrow(outer.argument(0), type) : frame.self);
        return Unit.nameOf(qualifier).equals("super")
                ? run.calls.direct(complete)
                : run.calls.virtual(complete, Unit.isSelf(qualifier) && !frame.isOutside, null);
    }
}
