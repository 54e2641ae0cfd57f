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
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Body;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import org.jspecify.annotations.Nullable;

/** Selects the code that a call runs, and decides whether the call copies. */
public final class Calls {
    /** With more receivers than this, those that run the same method are taken together. */
    private static final int MOST_APART = 4;

    private static final int MOST_SUBCLASSES = 8;

    /** @param apart the one receiver, unless several are taken together */
    private record Target(
            ExecutableElement method,
            boolean isRemote,
            @Nullable Instance apart) {}

    /** The methods that have been called on an object, as the source names them. */
    public final Set<ExecutableElement> named = new HashSet<>();

    private final Run run;

    Calls(Run run) {
        this.run = run;
    }

    /**
     * Runs what each receiver selects.
     *
     * @param isOwn whether a remote object calls itself by a bare name
     * @param owner where the receivers are, if they are the end of a path
     */
    public Set<Value> virtual(Call call, boolean isOwn, @Nullable Instance owner) {
        named.add(call.method());
        List<Instance> receivers = Value.objects(call.receivers());
        if (receivers.isEmpty()) {
            return direct(call);
        }
        Map<Target, Set<Value>> targets = new LinkedHashMap<>();
        for (Instance receiver : receivers) {
            for (Target target : targetsOf(call.method(), receiver, receivers.size() <= MOST_APART)) {
                targets.computeIfAbsent(target, unused -> new LinkedHashSet<>(Value.derived(call.receivers())))
                        .add(receiver);
            }
        }
        Set<Value> results = new LinkedHashSet<>();
        run.timeline.either(targets.entrySet(), choice -> {
            Target target = choice.getKey();
            Call selected = call.to(target.method()).on(choice.getValue());
            Instance receiver = Value.objects(choice.getValue()).get(0);
            Instance home = target.isRemote() ? (isOwn ? null : receiver) : receiver.isRemote ? null : owner;
            Function<Call, Set<Value>> code = target.apart() != null && receiver.code != null
                    ? complete -> run.closures.invoke(receiver, complete)
                    : this::direct;
            results.addAll(home == null ? code.apply(selected) : run.remoteCalls.call(selected, home, code));
        });
        return Value.union(Set.of(), results);
    }

    private List<Target> targetsOf(ExecutableElement method, Instance receiver, boolean isFew) {
        if (receiver.code != null && method.getModifiers().contains(Modifier.ABSTRACT)) {
            return List.of(new Target(method, false, receiver));
        }
        TypeElement type = run.program.classOf(receiver.type);
        if (type == null || receiver.code != null) {
            return List.of(new Target(method, false, null));
        }
        List<TypeElement> classes = List.of();
        if (!receiver.isExact && !Kinds.isJdk(type)) {
            classes = run.index.concreteSubclasses(type);
        }
        List<Target> targets = new ArrayList<>();
        for (TypeElement actual : classes.isEmpty() || classes.size() > MOST_SUBCLASSES ? List.of(type) : classes) {
            ExecutableElement selected = run.index.select(method, actual);
            // An interface's default method runs at the caller, and so do those of jp.sync that take a function.
            boolean isRemote = run.program.isRemote(actual)
                    && run.program.isRemote(Program.ownerOf(selected))
                    && !run.kinds.isFrom(actual.asType(), "jp.sync.");
            boolean isApart = run.index.bodyOf(selected) == null ? isRemote && !isThreadMethod(selected) : isFew;
            targets.add(new Target(selected, isRemote, isApart ? receiver : null));
        }
        return targets;
    }

    private static boolean isThreadMethod(ExecutableElement method) {
        return Program.isNamed(Program.ownerOf(method), "jp.lang.RemoteThread");
    }

    /** @param isOwn whether the class's static code on node 0 makes the call */
    Set<Value> ofClass(Call call, boolean isOwn) {
        if (Kinds.isJdk(call.owner())) {
            return direct(call);
        }
        Instance holder = run.classes.initialize(call.owner());
        return !isOwn && run.program.runsOnNodeZero(call.method())
                ? run.remoteCalls.call(call, holder, this::direct)
                : direct(call);
    }

    /** Runs the very method of the call, here, and copies nothing. */
    public Set<Value> direct(Call call) {
        Body body = run.index.bodyOf(call.method());
        return body == null ? run.kinds.narrow(run.library.apply(call), call.type()) : run.methods.invoke(body, call);
    }

    /** Calls a method as code without source does, with each parameter given those of the inputs that fit it. */
    public Set<Value> callBack(
            Set<Value> receivers, ExecutableElement method, Set<Value> inputs, Site site, boolean isOwn) {
        List<Argument> arguments = method.getParameters().stream()
                .map(parameter -> new Argument(run.kinds.narrow(inputs, parameter.asType()), site))
                .toList();
        Call call = new Call(site, method, receivers, arguments, method.getReturnType(), Call.Use.RESULT);
        return Value.objects(receivers).isEmpty() ? Set.of() : virtual(call, isOwn, null);
    }

    /** The method without parameters that a type has under this name. */
    public @Nullable ExecutableElement find(@Nullable TypeMirror type, String name) {
        TypeElement element = run.program.classOf(type);
        for (TypeElement above : element == null ? Set.<TypeElement>of() : run.program.supertypes(element)) {
            for (ExecutableElement method : Index.methodsNamed(above, name)) {
                if (method.getParameters().isEmpty()) {
                    return method;
                }
            }
        }
        return null;
    }

    Set<Value> byName(Set<Value> receivers, TypeMirror type, String name, Site site) {
        ExecutableElement method = find(type, name);
        return method == null ? Set.of() : callBack(receivers, method, Set.of(), site, false);
    }

    /** What an {@code Iterable} gives. */
    public Set<Value> elementsOf(Set<Value> iterables, Site site) {
        Set<Value> elements = Set.of();
        for (Instance iterable : Value.objects(iterables)) {
            Set<Value> sources = Set.of(iterable);
            if (iterable.isRemote || iterable.code != null || run.index.hasSource(iterable.type)) {
                sources = byName(sources, iterable.type, "iterator", site);
            }
            for (Instance source : Value.objects(sources)) {
                Set<Value> cursor = Set.of(source);
                if (run.index.hasSource(source.type) && run.kinds.isLazy(source.type)) {
                    byName(cursor, source.type, "hasNext", site);
                    elements = Value.union(elements, byName(cursor, source.type, "next", site));
                } else {
                    elements = Value.union(elements, run.heap.load(cursor, Slot.ELEMENT, Subscript.ALL, site));
                }
            }
        }
        return elements;
    }

    /** Reads what turning values into text reads, and gives what the text depends on. */
    public Set<Value> print(Set<Value> values, Site site) {
        Set<Value> seen = new LinkedHashSet<>(values);
        List<Instance> queue = Value.objects(values);
        for (int i = 0; i < queue.size(); i++) {
            Instance object = queue.get(i);
            ExecutableElement text = run.index.hasSource(object.type) ? find(object.type, "toString") : null;
            Set<Value> parts = Set.of();
            if (text != null && run.index.bodyOf(text) != null) {
                parts = callBack(Set.of(object), text, Set.of(), site, false);
            } else if (object.isArray() || (!object.isRemote && run.kinds.isContainer(object.type))) {
                parts = run.heap.load(Set.of(object), Slot.ELEMENT, Subscript.ALL, site);
            } else if (!object.isRemote
                    && (text == null || !Program.isNamed(Program.ownerOf(text), "java.lang.Object"))) {
                parts = run.heap.readAll(Set.of(object), site);
            }
            for (Value part : parts) {
                if (seen.add(part) && part instanceof Instance inner && queue.size() < Value.MOST) {
                    queue.add(inner);
                }
            }
        }
        return Value.derived(seen);
    }
}
