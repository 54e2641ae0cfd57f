package jp.compiler.internal.copies.run;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.program.SourceBody;
import org.jspecify.annotations.Nullable;

/** Selects the code that a call runs, and decides whether the call copies. */
public final class CallSimulator {
    /** With more receivers than this, those that run the same method are taken together. */
    private static final int MOST_APART = 4;

    private static final int MOST_SUBCLASSES = 8;

    /** @param apart the one receiver, unless several are taken together */
    private record Target(
            ExecutableElement method,
            boolean isRemote,
            @Nullable SimulatedObject apart) {}

    /** The methods that have been called on an object, as the source names them. */
    public final Set<ExecutableElement> named = new HashSet<>();

    private final Simulation run;

    CallSimulator(Simulation run) {
        this.run = run;
    }

    /**
     * Runs what each receiver selects.
     *
     * @param isOwn whether a remote object calls itself by a bare name
     * @param owner where the receivers are, if they are the end of a path
     */
    public Set<AbstractValue> virtual(SimulatedCall call, boolean isOwn, @Nullable SimulatedObject owner) {
        named.add(call.method());
        shareArguments(call);
        List<SimulatedObject> receivers = AbstractValue.objects(call.receivers());
        if (receivers.isEmpty()) {
            return direct(call);
        }
        Map<Target, Set<AbstractValue>> targets = new LinkedHashMap<>();
        for (SimulatedObject receiver : receivers) {
            for (Target target : targetsOf(call.method(), receiver, receivers.size() <= MOST_APART)) {
                targets.computeIfAbsent(target, unused -> new LinkedHashSet<>(AbstractValue.derived(call.receivers())))
                        .add(receiver);
            }
        }
        Set<AbstractValue> results = new LinkedHashSet<>();
        run.timeline.either(targets.entrySet(), choice -> {
            Target target = choice.getKey();
            SimulatedCall selected = call.to(target.method()).on(choice.getValue());
            SimulatedObject receiver = AbstractValue.objects(choice.getValue()).get(0);
            if (target.isRemote()) {
                shareArguments(selected);
            }
            SimulatedObject home = target.isRemote() ? (isOwn ? null : receiver) : receiver.isRemote ? null : owner;
            Function<SimulatedCall, Set<AbstractValue>> code = target.apart() != null && receiver.code != null
                    ? complete -> run.closures.invoke(receiver, complete)
                    : this::direct;
            results.addAll(home == null ? code.apply(selected) : run.remoteCalls.call(selected, home, code));
        });
        return AbstractValue.union(Set.of(), results);
    }

    /** The caller does this for the method that it names, and a smart handle for its own, before anything is copied. */
    void shareArguments(SimulatedCall call) {
        List<? extends VariableElement> parameters = call.method().getParameters();
        for (int i = 0; i < parameters.size(); i++) {
            if (run.program.isShared(parameters.get(i))) {
                run.heap.sharing.stored(null, parameters.get(i), call.argument(i));
            }
        }
    }

    private List<Target> targetsOf(ExecutableElement method, SimulatedObject receiver, boolean isFew) {
        if (receiver.code != null && method.getModifiers().contains(Modifier.ABSTRACT)) {
            return List.of(new Target(method, false, receiver));
        }
        TypeElement type = run.program.classOf(receiver.type);
        if (type == null || receiver.code != null) {
            return List.of(new Target(method, false, null));
        }
        List<TypeElement> classes = List.of();
        if (!receiver.isExact && !CopyKinds.isJdk(type)) {
            classes = run.index.concreteSubclasses(type);
        }
        List<Target> targets = new ArrayList<>();
        for (TypeElement actual : classes.isEmpty() || classes.size() > MOST_SUBCLASSES ? List.of(type) : classes) {
            ExecutableElement selected = run.index.select(method, actual);
            // An interface's default method runs at the caller, and so do those of jp.sync that take a function.
            boolean isRemote = run.program.isRemote(actual)
                    && run.program.isRemote(ProgramModel.ownerOf(selected))
                    && !run.kinds.isFrom(actual.asType(), "jp.sync.");
            boolean isApart = run.index.bodyOf(selected) == null ? isRemote && !isThreadMethod(selected) : isFew;
            targets.add(new Target(selected, isRemote, isApart ? receiver : null));
        }
        return targets;
    }

    private static boolean isThreadMethod(ExecutableElement method) {
        return ProgramModel.isNamed(ProgramModel.ownerOf(method), "jp.lang.RemoteThread");
    }

    /** @param isOwn whether the class's static code on node 0 makes the call */
    Set<AbstractValue> ofClass(SimulatedCall call, boolean isOwn) {
        if (CopyKinds.isJdk(call.owner())) {
            return direct(call);
        }
        shareArguments(call);
        SimulatedObject holder = run.classes.initialize(call.owner());
        return !isOwn && run.program.runsOnNodeZero(call.method())
                ? run.remoteCalls.call(call, holder, this::direct)
                : direct(call);
    }

    /** Runs the very method of the call, here, and copies nothing. */
    public Set<AbstractValue> direct(SimulatedCall call) {
        SourceBody body = run.index.bodyOf(call.method());
        return body == null ? run.kinds.narrow(run.library.apply(call), call.type()) : run.methods.invoke(body, call);
    }

    /** Calls a method as code without source does, with each parameter given those of the inputs that fit it. */
    public Set<AbstractValue> callBack(
            Set<AbstractValue> receivers,
            ExecutableElement method,
            Set<AbstractValue> inputs,
            SourceSite site,
            boolean isOwn) {
        List<CallArgument> arguments = method.getParameters().stream()
                .map(parameter -> new CallArgument(run.kinds.narrow(inputs, parameter.asType()), site))
                .toList();
        SimulatedCall call =
                new SimulatedCall(site, method, receivers, arguments, method.getReturnType(), SimulatedCall.Use.RESULT);
        return AbstractValue.objects(receivers).isEmpty() ? Set.of() : virtual(call, isOwn, null);
    }

    /** The method without parameters that a type has under this name. */
    public @Nullable ExecutableElement find(@Nullable TypeMirror type, String name) {
        TypeElement element = run.program.classOf(type);
        for (TypeElement above : element == null ? Set.<TypeElement>of() : run.program.supertypes(element)) {
            for (ExecutableElement method : ProgramIndex.methodsNamed(above, name)) {
                if (method.getParameters().isEmpty()) {
                    return method;
                }
            }
        }
        return null;
    }

    Set<AbstractValue> byName(Set<AbstractValue> receivers, TypeMirror type, String name, SourceSite site) {
        ExecutableElement method = find(type, name);
        return method == null ? Set.of() : callBack(receivers, method, Set.of(), site, false);
    }

    /** What an {@code Iterable} gives. */
    public Set<AbstractValue> elementsOf(Set<AbstractValue> iterables, SourceSite site) {
        Set<AbstractValue> elements = Set.of();
        for (SimulatedObject iterable : AbstractValue.objects(iterables)) {
            Set<AbstractValue> sources = Set.of(iterable);
            if (iterable.isRemote || iterable.code != null || run.index.hasSource(iterable.type)) {
                sources = byName(sources, iterable.type, "iterator", site);
            }
            for (SimulatedObject source : AbstractValue.objects(sources)) {
                Set<AbstractValue> cursor = Set.of(source);
                if (run.index.hasSource(source.type) && run.kinds.isLazy(source.type)) {
                    byName(cursor, source.type, "hasNext", site);
                    elements = AbstractValue.union(elements, byName(cursor, source.type, "next", site));
                } else {
                    elements = AbstractValue.union(elements, run.heap.load(cursor, Slot.ELEMENT, Subscript.ALL, site));
                }
            }
        }
        return elements;
    }

    /** Reads what turning values into text reads, and gives what the text depends on. */
    public Set<AbstractValue> print(Set<AbstractValue> values, SourceSite site) {
        Set<AbstractValue> seen = new LinkedHashSet<>(values);
        List<SimulatedObject> queue = AbstractValue.objects(values);
        for (int i = 0; i < queue.size(); i++) {
            SimulatedObject object = queue.get(i);
            ExecutableElement text = run.index.hasSource(object.type) ? find(object.type, "toString") : null;
            Set<AbstractValue> parts = Set.of();
            if (text != null && run.index.bodyOf(text) != null) {
                parts = callBack(Set.of(object), text, Set.of(), site, false);
            } else if (object.isArray() || (!object.isRemote && run.kinds.isContainer(object.type))) {
                parts = run.heap.load(Set.of(object), Slot.ELEMENT, Subscript.ALL, site);
            } else if (!object.isRemote
                    && (text == null || !ProgramModel.isNamed(ProgramModel.ownerOf(text), "java.lang.Object"))) {
                parts = run.heap.readAll(Set.of(object), site);
            }
            for (AbstractValue part : parts) {
                if (seen.add(part) && part instanceof SimulatedObject inner && queue.size() < AbstractValue.MOST) {
                    queue.add(inner);
                }
            }
        }
        return AbstractValue.derived(seen);
    }
}
