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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CapturedVariables;
import jp.compiler.internal.copies.program.SourceBody;
import org.jspecify.annotations.Nullable;

/** Makes and calls lambdas and method references, which are objects that hold what they captured. */
public final class ClosureSimulator {
    /** The first object of each lambda and method reference. */
    public final Map<Tree, SimulatedObject> made = new LinkedHashMap<>();

    private final Simulation run;
    private final Map<Tree, CapturedVariables> captures = new HashMap<>();
    private final Map<SimulatedObject, SimulatedObject> places = new HashMap<>();
    private final Set<SimulatedObject> madeOutside = new HashSet<>();

    ClosureSimulator(Simulation run) {
        this.run = run;
    }

    SimulatedObject create(SimulatedFrame frame, ExpressionTree tree) {
        SimulatedObject closure = run.heap.instances.create(frame.type(tree));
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
    public @Nullable SimulatedObject placeOf(SimulatedObject closure) {
        return places.get(closure);
    }

    CapturedVariables capture(SimulatedObject closure, SourceSite code, SimulatedFrame frame, boolean isOutside) {
        CapturedVariables captured =
                captures.computeIfAbsent(code.tree(), unused -> new CapturedVariables(run.index, code));
        captured.variables.forEach(variable -> run.heap.put(closure, variable, frame.local(variable)));
        noteOutside(closure, isOutside || frame.isOutside);
        return captured;
    }

    private void noteOutside(SimulatedObject closure, boolean isOutside) {
        if (isOutside) {
            madeOutside.add(closure);
        }
    }

    boolean isOutside(Set<AbstractValue> closures) {
        for (AbstractValue value : closures) {
            if (value instanceof SimulatedObject closure && (closure.copy != null || madeOutside.contains(closure))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isBound(SimulatedFrame frame, MemberReferenceTree reference) {
        ExpressionTree qualifier = reference.getQualifierExpression();
        Element element = frame.unit.element(qualifier);
        boolean isName = qualifier instanceof IdentifierTree || qualifier instanceof MemberSelectTree;
        return isName
                ? element instanceof VariableElement
                : !(qualifier instanceof ParameterizedTypeTree || qualifier instanceof ArrayTypeTree);
    }

    Set<AbstractValue> invoke(SimulatedObject closure, SimulatedCall call) {
        SourceBody body = run.index.bodyOf(Objects.requireNonNull(closure.code).tree());
        return run.methods.enter(body, call, () -> {
            Set<AbstractValue> holder = Set.of(closure);
            SimulatedFrame frame = new SimulatedFrame(run, body, run.heap.peek(holder, Slot.TARGET), isOutside(holder));
            CapturedVariables captured = captures.get(body.tree());
            for (Element variable : captured == null ? Set.<Element>of() : captured.variables) {
                frame.declare(variable, run.heap.peek(holder, variable));
            }
            return body.tree() instanceof LambdaExpressionTree lambda
                    ? invoke(frame, lambda, call)
                    : invoke(frame, (MemberReferenceTree) body.tree(), call);
        });
    }

    private Set<AbstractValue> invoke(SimulatedFrame frame, LambdaExpressionTree lambda, SimulatedCall call) {
        for (int i = 0; i < lambda.getParameters().size(); i++) {
            VariableTree parameter = lambda.getParameters().get(i);
            frame.declare(frame.unit.element(parameter), run.kinds.narrow(call.argument(i), frame.type(parameter)));
        }
        return frame.jumps.target(FrameBranches.Kind.RETURN, null, () -> {
            if (lambda.getBody() instanceof ExpressionTree result && !isVoid(call)) {
                frame.jumps.jump(FrameBranches.Kind.RETURN, null, frame.expressions.value(result));
            } else {
                frame.statements.execute(lambda.getBody());
            }
        });
    }

    private static boolean isVoid(SimulatedCall call) {
        return call.method().getReturnType().getKind() == TypeKind.VOID;
    }

    private Set<AbstractValue> invoke(SimulatedFrame frame, MemberReferenceTree reference, SimulatedCall outer) {
        ExpressionTree qualifier = reference.getQualifierExpression();
        TypeMirror type = frame.type(qualifier);
        if (!(frame.unit.element(reference) instanceof ExecutableElement method)) {
            return Set.of();
        }
        boolean creates = reference.getMode() == MemberReferenceTree.ReferenceMode.NEW;
        boolean takesReceiver = !creates && !ProgramModel.isStatic(method) && !isBound(frame, reference);
        List<CallArgument> arguments = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            Set<AbstractValue> values = outer.argument(arguments.size() + (takesReceiver ? 1 : 0));
            arguments.add(new CallArgument(run.kinds.narrow(values, parameter.asType()), frame.site(reference)));
        }
        SimulatedCall.Use use = isVoid(outer) || creates ? SimulatedCall.Use.EFFECT : SimulatedCall.Use.BOTH;
        SimulatedCall call = new SimulatedCall(
                frame.site(reference), method, Set.of(), arguments, creates ? type : method.getReturnType(), use);
        if (creates) {
            return type.getKind() == TypeKind.ARRAY
                    ? Set.of(run.creations.array(type, 1))
                    : run.creations.create(call, frame);
        }
        if (ProgramModel.isStatic(method)) {
            return run.calls.ofClass(call, frame.ownsStaticsOf(call.owner()));
        }
        SimulatedCall complete = call.on(takesReceiver ? run.kinds.narrow(outer.argument(0), type) : frame.self);
        return SourceUnit.nameOf(qualifier).equals("super")
                ? run.calls.direct(complete)
                : run.calls.virtual(complete, SourceUnit.isSelf(qualifier) && !frame.isOutside, null);
    }
}
