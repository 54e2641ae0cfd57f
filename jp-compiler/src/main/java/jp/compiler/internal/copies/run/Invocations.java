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
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Kinds;
import org.jspecify.annotations.Nullable;

/** Turns the tree of a call or a {@code new} into a {@link Call}, and says how the receiver is reached. */
final class Invocations {
    private final Frame frame;
    private final Run run;

    Invocations(Frame frame) {
        this.frame = frame;
        this.run = frame.run;
    }

    Set<Value> create(NewClassTree tree) {
        if (!(frame.unit.element(tree) instanceof ExecutableElement constructor)) {
            return Set.of();
        }
        Set<Value> outer = frame.expressions.value(tree.getEnclosingExpression());
        TypeMirror type = tree.getClassBody() == null
                ? frame.type(tree)
                : Program.ownerOf(constructor).asType();
        List<Argument> arguments = arguments(constructor, tree.getArguments(), tree);
        return run.creations.create(
                new Call(frame.site(tree), constructor, outer, arguments, type, Call.Use.EFFECT), frame);
    }

    Set<Value> invoke(MethodInvocationTree tree, boolean isSole) {
        ExpressionTree name = tree.getMethodSelect();
        if (!(frame.unit.element(name) instanceof ExecutableElement method)) {
            return Set.of();
        }
        ExpressionTree qualifier = name instanceof MemberSelectTree select ? select.getExpression() : null;
        Call.Use use =
                isSole ? Call.Use.EFFECT : qualifier instanceof MethodInvocationTree ? Call.Use.BOTH : Call.Use.RESULT;
        Call call = new Call(frame.site(tree), method, Set.of(), List.of(), frame.type(tree), use);
        if (call.isConstructor()) {
            run.calls.direct(withArguments(call.on(frame.self), tree));
            if (Unit.nameOf(name).equals("super")) {
                run.creations.initializeFields(frame);
            }
            return Set.of();
        }
        if (Program.isStatic(method)) {
            frame.expressions.value(qualifier);
            return actsAtOwner(call)
                    ? atOwner(call, tree)
                    : run.calls.ofClass(withArguments(call, tree), frame.ownsStaticsOf(call.owner()));
        }
        if (qualifier == null || Unit.isSelf(qualifier)) {
            Frame.Enclosing self = qualifier == null ? frame.holderOf(method) : frame.self(qualifier);
            Call complete = withArguments(call.on(self.values()), tree);
            return qualifier != null && Unit.nameOf(qualifier).equals("super")
                    ? run.calls.direct(complete)
                    : run.calls.virtual(complete, self.isOwn(), null);
        }
        Operand receiver = frame.places.operand(qualifier);
        TypeMirror type = frame.type(qualifier);
        if (run.kinds.isLazy(call.type())) {
            receiver = new Operand(run.remoteCalls.fetch(receiver, frame.site(qualifier), type), null);
        }
        Set<Value> receivers = receiver.values();
        // The code of a method still runs, for what it does besides, if the run has no object to call it on.
        if (Value.objects(receivers).isEmpty() && !Kinds.isJdk(run.program.classOf(type))) {
            receivers = Value.union(receivers, run.heap.instances.foreign(type));
        }
        return run.calls.virtual(withArguments(call.on(receivers), tree), false, receiver.owner());
    }

    private static boolean actsAtOwner(Call call) {
        String owner = call.owner().getQualifiedName().toString();
        return PathRules.actsOnFirstArgument(owner, call.name())
                || (owner.equals("java.lang.System") && call.name().equals("arraycopy"));
    }

    /** The arrays are not copied, but elements that are objects are, if they go to or come from a path. */
    private Set<Value> atOwner(Call call, MethodInvocationTree tree) {
        List<Operand> operands =
                tree.getArguments().stream().map(frame.places::operand).toList();
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            arguments.add(argument(operands.get(i).values(), tree.getArguments().get(i)));
        }
        Operand first = operands.get(0);
        if (call.name().equals("arraycopy")
                && run.heap.instances.isCopied(componentOf(tree.getArguments().get(0)))) {
            Argument source = arguments.get(0);
            TypeMirror type = frame.type(source.site().tree());
            source = source.with(run.remoteCalls.fetch(first, source.site(), type));
            String receiver = arguments.get(2).site().quote();
            boolean isSent = operands.get(2).owner() != null;
            arguments.set(0, isSent ? source.with(run.remoteCalls.send(source, type, receiver)) : source);
        }
        Set<Value> result = run.library.apply(call.with(arguments));
        return run.remoteCalls.fetchFresh(new Operand(result, first.owner()), call.site());
    }

    private @Nullable TypeMirror componentOf(Tree tree) {
        return frame.type(tree) instanceof ArrayType array ? array.getComponentType() : null;
    }

    private Call withArguments(Call call, MethodInvocationTree tree) {
        return call.with(arguments(call.method(), tree.getArguments(), tree));
    }

    private Argument argument(Set<Value> values, ExpressionTree tree) {
        return new Argument(values, frame.site(tree), frame.expressions.constant(tree));
    }

    private List<Argument> arguments(ExecutableElement method, List<? extends ExpressionTree> trees, Tree call) {
        List<Argument> arguments = new ArrayList<>();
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
        List<Argument> rest = arguments.subList(last, arguments.size());
        Instance array = run.heap.instances.create(type);
        rest.forEach(argument -> run.heap.put(array, Slot.ELEMENT, argument.values()));
        Site site = rest.stream()
                .filter(argument -> !Value.objects(argument.values()).isEmpty())
                .map(Argument::site)
                .findFirst()
                .orElse(frame.site(call));
        rest.clear();
        arguments.add(new Argument(Set.of(array), site));
        return arguments;
    }
}
