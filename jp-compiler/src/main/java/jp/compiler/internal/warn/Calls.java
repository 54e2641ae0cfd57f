package jp.compiler.internal.warn;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.classfile.PathRules;
import jp.compiler.internal.warn.Call.Argument;
import jp.compiler.internal.warn.Ref.Kind;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/** Finds what a call runs and whether it copies. */
final class Calls {
    private static final int MAX_TARGETS = 16;

    private final Expressions walk;
    private final Flow flow;
    private final Program program;
    private final Unit unit;
    private final Trace trace;

    Calls(Expressions walk) {
        this.walk = walk;
        this.flow = walk.flow;
        this.program = flow.program;
        this.unit = walk.unit;
        this.trace = walk.trace;
    }

    Set<Ref> invoke(MethodInvocationTree tree, boolean unused) {
        if (!(unit.element(tree) instanceof ExecutableElement method)) {
            return Set.of();
        }
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            Call call = new Call(tree, Set.of(flow.self), arguments(method, tree.getArguments(), null), true);
            walk.replay.call(flow.index.bodyOf(method), call);
            Index.Declared declared = flow.index.classes.get(walk.body.owner);
            if (declared != null && Unit.nameOf(tree.getMethodSelect()).equals("super")) {
                walk.replay.call(declared.initializer(), call);
            }
            return Set.of();
        }
        ExpressionTree qualifier =
                tree.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
        Set<Ref> receiver = receiver(method, qualifier);
        if (qualifier != null && flow.kinds.isLazy(method.getReturnType())) {
            receiver = walk.leave(receiver, qualifier);
        }
        Set<Ref> elements = null;
        if (iterates(method)) {
            elements = walk.pathIn(receiver) == null
                    ? trace.heap.valueOf(Heap.variables(receiver, Step.ELEMENT))
                    : Set.of();
        }
        return call(
                method, qualifier, new Call(tree, receiver, arguments(method, tree.getArguments(), elements), unused));
    }

    /** Whether a library's method calls a function that it is given once for each element. */
    private boolean iterates(ExecutableElement method) {
        TypeElement owner = Program.ownerOf(method);
        if (Program.isNamed(owner, "jp.lang.Async")) {
            String name = method.getSimpleName().toString();
            return name.endsWith("All") || name.equals("reduce");
        }
        return (Kinds.isJdk(owner) && flow.kinds.isContainer(owner.asType()))
                || Program.isNamed(owner, "java.lang.Iterable")
                || Program.isNamed(owner, "java.util.Arrays");
    }

    Set<Ref> receiver(ExecutableElement method, @Nullable ExpressionTree qualifier) {
        if (Program.isStatic(method)) {
            return Set.of();
        }
        if (qualifier != null && !Unit.isSelf(qualifier)) {
            return walk.place(qualifier);
        }
        return walk.self(classOf(method, qualifier));
    }

    /** The static type of a call's receiver. */
    private TypeElement classOf(ExecutableElement method, @Nullable ExpressionTree qualifier) {
        TypeElement type = qualifier == null ? null : program.classOf(unit.type(qualifier));
        if (type == null) {
            return qualifier == null ? walk.classWith(Program.ownerOf(method)) : Program.ownerOf(method);
        }
        return type;
    }

    Set<Ref> call(ExecutableElement method, @Nullable ExpressionTree qualifier, Call call) {
        Body named = flow.index.bodyOf(method);
        if (named.isStatic) {
            boolean remote = program.runsOnNodeZero(method) && !named.owner.equals(walk.ownStatics);
            return remote ? walk.remoteCalls.call(named, named.owner, call) : walk.replay.call(named, call);
        }
        TypeElement type = classOf(method, qualifier);
        boolean own = (qualifier == null || Unit.isSelf(qualifier)) && program.isRemote(type);
        boolean virtual = qualifier == null || !Unit.nameOf(qualifier).equals("super");
        Map<Body, TypeElement> targets = virtual ? targets(method, type, call.receiver()) : Map.of(named, type);
        boolean onPath = walk.pathIn(call.receiver()) != null;
        if (!call.unused()) {
            walk.noteRead(call.receiver());
        }
        if (virtual && !onPath && targets.containsKey(named) && flow.kinds.isFunction(type)) {
            guess(method, call);
        }
        Set<Ref> result = Set.of();
        for (Map.Entry<Body, TypeElement> target : targets.entrySet()) {
            Body callee = target.getKey();
            boolean isDefault = callee.member instanceof ExecutableElement chosen && chosen.isDefault();
            boolean remote = !own && !isDefault && program.isRemote(target.getValue());
            result = Heap.union(
                    result,
                    remote || onPath
                            ? walk.remoteCalls.call(callee, target.getValue(), call)
                            : walk.replay.call(callee, call));
        }
        return result;
    }

    /**
     * Any class may implement a task or a function of the JDK, so none counts as called. What each does to its own fields
     * is kept, since that comes to nothing for an object of another class.
     */
    private void guess(ExecutableElement method, Call call) {
        int tried = 0;
        for (Body body : flow.index.overridersOf(method)) {
            if (!program.isRemote(body.owner) && tried++ < MAX_TARGETS) {
                walk.replay.apply(body, new Call(call.tree(), call.receiver(), List.of(), false));
            }
        }
    }

    /** The bodies that a call may run, each with what is known of the receiver's class then. */
    private Map<Body, TypeElement> targets(ExecutableElement method, TypeElement type, Set<Ref> receiver) {
        Map<Body, TypeElement> targets = new LinkedHashMap<>();
        boolean known = !receiver.isEmpty();
        for (Ref object : receiver) {
            if (object.element instanceof TypeElement exact && flow.index.isSubclass(exact, type)) {
                targets.putIfAbsent(flow.index.dispatch(method, exact), exact);
            } else {
                known = false;
            }
        }
        if (!known) {
            targets.putIfAbsent(flow.index.dispatch(method, type), type);
            for (Body body : Kinds.isJdk(type) ? List.<Body>of() : flow.index.overridersOf(method)) {
                if (targets.size() < MAX_TARGETS && flow.index.isSubclass(body.owner, type)) {
                    targets.putIfAbsent(body, body.owner);
                }
            }
        }
        return targets;
    }

    Set<Ref> create(NewClassTree tree) {
        if (!(unit.element(tree) instanceof ExecutableElement constructor)) {
            return Set.of();
        }
        ExpressionTree outer = tree.getEnclosingExpression();
        Set<Ref> enclosing = outer == null ? null : walk.value(outer);
        return create(constructor, enclosing, tree, arguments(constructor, tree.getArguments(), null));
    }

    Set<Ref> create(ExecutableElement constructor, @Nullable Set<Ref> enclosing, Tree tree, List<Argument> arguments) {
        Body callee = flow.index.bodyOf(constructor);
        if (program.isRemote(callee.owner)) {
            walk.remoteCalls.call(callee, callee.owner, new Call(tree, Set.of(), arguments, true));
            trace.created = true;
            trace.summary.createsRemote = true;
            return Set.of(new Ref(Kind.REMOTE, callee.owner));
        }
        Ref object = new Ref(Kind.NEW, callee.owner);
        walk.closures.capture(object, callee.owner, enclosing);
        walk.replay.call(callee, new Call(tree, Set.of(object), arguments, false));
        walk.closures.expose(object, callee.owner, tree);
        return Set.of(object);
    }

    /** @param elements what the callee passes to a function among the arguments, if it calls that repeatedly */
    private List<Argument> arguments(
            ExecutableElement method, List<? extends ExpressionTree> trees, @Nullable Set<Ref> elements) {
        List<Argument> arguments = new ArrayList<>();
        String owner = Program.ownerOf(method).getQualifiedName().toString();
        String name = method.getSimpleName().toString();
        boolean arraycopy = owner.equals("java.lang.System") && name.equals("arraycopy");
        for (ExpressionTree tree : trees) {
            Set<Ref> value;
            if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
                value = walk.closures.function(tree, elements);
            } else if ((arraycopy && arguments.size() == 2)
                    || (arguments.isEmpty()
                            && PathRules.actsOnFirstArgument(owner, name)
                            && !name.startsWith("copy"))) {
                value = walk.place(tree);
            } else {
                value = walk.value(tree);
            }
            arguments.add(new Argument(tree, value));
        }
        int last = method.getParameters().size() - 1;
        if (method.isVarArgs() && trees.size() > last && !isArrayFor(method, trees)) {
            Ref array = new Ref(Kind.NEW, null);
            List<Argument> rest = arguments.subList(last, arguments.size());
            rest.forEach(argument -> trace.heap.store(array.child(Step.ELEMENT), argument.value()));
            rest.clear();
            arguments.add(new Argument(trees.get(last), Set.of(array)));
        }
        return arguments;
    }

    private boolean isArrayFor(ExecutableElement method, List<? extends ExpressionTree> trees) {
        int last = method.getParameters().size() - 1;
        TypeMirror given = unit.type(trees.get(last));
        return trees.size() == last + 1
                && given != null
                && program.types.isAssignable(
                        given,
                        program.types.erasure(method.getParameters().get(last).asType()));
    }
}
