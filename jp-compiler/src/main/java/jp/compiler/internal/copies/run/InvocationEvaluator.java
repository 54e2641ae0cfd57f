package jp.compiler.internal.copies.run;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.call.UncopiedOperand;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import org.jspecify.annotations.Nullable;

/** Turns the tree of a call or a {@code new} into a {@link SimulatedCall}, and says how the receiver is reached. */
final class InvocationEvaluator {
    private final SimulatedFrame frame;
    private final Simulation run;

    InvocationEvaluator(SimulatedFrame frame) {
        this.frame = frame;
        this.run = frame.run;
    }

    Set<AbstractValue> create(NewClassTree tree) {
        if (!(frame.unit.element(tree) instanceof ExecutableElement constructor)) {
            return Set.of();
        }
        Set<AbstractValue> outer = frame.expressions.value(tree.getEnclosingExpression());
        TypeMirror type = tree.getClassBody() == null
                ? frame.type(tree)
                : ProgramModel.ownerOf(constructor).asType();
        List<CallArgument> arguments = arguments(constructor, tree.getArguments(), tree);
        return run.creations.create(
                new SimulatedCall(frame.site(tree), constructor, outer, arguments, type, SimulatedCall.Use.EFFECT),
                frame);
    }

    Set<AbstractValue> invoke(MethodInvocationTree tree, boolean isSole) {
        ExpressionTree name = tree.getMethodSelect();
        if (!(frame.unit.element(name) instanceof ExecutableElement method)) {
            return Set.of();
        }
        ExpressionTree qualifier = name instanceof MemberSelectTree select ? select.getExpression() : null;
        SimulatedCall.Use use = isSole
                ? SimulatedCall.Use.EFFECT
                : qualifier instanceof MethodInvocationTree ? SimulatedCall.Use.BOTH : SimulatedCall.Use.RESULT;
        SimulatedCall call = new SimulatedCall(frame.site(tree), method, Set.of(), List.of(), frame.type(tree), use);
        if (call.isConstructor()) {
            run.calls.direct(withArguments(call.on(frame.self), tree));
            if (SourceUnit.nameOf(name).equals("super")) {
                run.creations.initializeFields(frame);
            }
            return Set.of();
        }
        if (ProgramModel.isStatic(method)) {
            frame.expressions.value(qualifier);
            return actsAtOwner(call)
                    ? atOwner(call, tree)
                    : run.calls.ofClass(withArguments(call, tree), frame.ownsStaticsOf(call.owner()));
        }
        if (qualifier == null || SourceUnit.isSelf(qualifier)) {
            SimulatedFrame.Enclosing self = qualifier == null ? frame.holderOf(method) : frame.self(qualifier);
            SimulatedCall complete = withArguments(call.on(self.values()), tree);
            return qualifier != null && SourceUnit.nameOf(qualifier).equals("super")
                    ? run.calls.direct(complete)
                    : run.calls.virtual(complete, self.isOwn(), null);
        }
        UncopiedOperand receiver = frame.places.operand(qualifier);
        TypeMirror type = frame.type(qualifier);
        if (run.kinds.isLazy(call.type())) {
            receiver = new UncopiedOperand(run.remoteCalls.fetch(receiver, frame.site(qualifier), type), null);
        }
        Set<AbstractValue> receivers = receiver.values();
        // The code of a method still runs, for what it does besides, if the run has no object to call it on.
        if (AbstractValue.objects(receivers).isEmpty() && !CopyKinds.isJdk(run.program.classOf(type))) {
            receivers = AbstractValue.union(receivers, run.heap.instances.foreign(type));
        }
        return run.calls.virtual(withArguments(call.on(receivers), tree), false, receiver.owner());
    }

    private static boolean actsAtOwner(SimulatedCall call) {
        String owner = call.owner().getQualifiedName().toString();
        return PathRules.actsOnFirstArgument(owner, call.name())
                || (owner.equals("java.lang.System") && call.name().equals("arraycopy"));
    }

    /** The arrays are not copied, but elements that are objects are, if they go to or come from a path. */
    private Set<AbstractValue> atOwner(SimulatedCall call, MethodInvocationTree tree) {
        List<UncopiedOperand> operands =
                tree.getArguments().stream().map(frame.places::operand).toList();
        List<CallArgument> arguments = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            arguments.add(argument(operands.get(i).values(), tree.getArguments().get(i)));
        }
        UncopiedOperand first = operands.get(0);
        if (call.name().equals("arraycopy")
                && run.heap.instances.isCopied(componentOf(tree.getArguments().get(0)))) {
            CallArgument source = arguments.get(0);
            TypeMirror type = frame.type(source.site().tree());
            source = source.with(run.remoteCalls.fetch(first, source.site(), type));
            String receiver = arguments.get(2).site().quote();
            boolean isSent = operands.get(2).owner() != null;
            arguments.set(0, isSent ? source.with(run.remoteCalls.send(source, type, receiver)) : source);
        }
        Set<AbstractValue> result = run.library.apply(call.with(arguments));
        return run.remoteCalls.fetchFresh(new UncopiedOperand(result, first.owner()), call.site());
    }

    private @Nullable TypeMirror componentOf(Tree tree) {
        return frame.type(tree) instanceof ArrayType array ? array.getComponentType() : null;
    }

    private SimulatedCall withArguments(SimulatedCall call, MethodInvocationTree tree) {
        return call.with(arguments(call.method(), tree.getArguments(), tree));
    }

    private CallArgument argument(Set<AbstractValue> values, ExpressionTree tree) {
        return new CallArgument(values, frame.site(tree), frame.expressions.constant(tree));
    }

    private List<CallArgument> arguments(ExecutableElement method, List<? extends ExpressionTree> trees, Tree call) {
        List<CallArgument> arguments = new ArrayList<>();
        trees.forEach(tree -> arguments.add(argument(frame.expressions.value(tree), tree)));
        int last = method.getParameters().size() - 1;
        if (!method.isVarArgs() || trees.size() < last) {
            return arguments;
        }
        TypeMirror type =
                run.program.types.erasure(method.getParameters().get(last).asType());
        if (trees.size() == last + 1
                && run.program.types.isAssignable(run.program.types.erasure(frame.type(trees.get(last))), type)) {
            return arguments;
        }
        List<CallArgument> rest = arguments.subList(last, arguments.size());
        SimulatedObject array = run.heap.instances.create(type);
        rest.forEach(argument -> run.heap.put(array, Slot.ELEMENT, argument.values()));
        SourceSite site = rest.stream()
                .filter(argument -> !AbstractValue.objects(argument.values()).isEmpty())
                .map(CallArgument::site)
                .findFirst()
                .orElse(frame.site(call));
        rest.clear();
        arguments.add(new CallArgument(Set.of(array), site));
        return arguments;
    }
}
