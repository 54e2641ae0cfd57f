package jp.compiler.internal.copies.library;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import jp.compiler.internal.copies.run.Simulation;

/**
 * The JDK's collections, maps, streams, buffers and atomics. All that one holds, keys too, are its elements, and a view
 * or an iterator is the container itself.
 */
final class ContainerModel {
    private static final Pattern REMOVES = Pattern.compile("remove.*|poll.*|take.*|pop|drainTo");
    private static final Pattern ONLY_ADDS = Pattern.compile("add.*|put|putAll|offer.*|push|set|lazySet|clear");
    private static final Pattern SEARCHES = Pattern.compile("contains.*|indexOf|lastIndexOf|remove|get|getOrDefault");
    private static final Pattern COMPARES = Pattern.compile("equals|hashCode|sort|sorted|distinct|min|max");
    private static final Pattern TRANSFORMS = Pattern.compile("map.*|flatMap.*");

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;

    /** The linked maps that {@code get} reorders. */
    private final Set<SimulatedObject> accessOrdered = new HashSet<>();

    ContainerModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<AbstractValue> call(SimulatedCall call) {
        List<SimulatedObject> objects = AbstractValue.objects(call.receivers());
        if (call.isConstructor()) {
            if (call.arguments().size() == 3
                    && call.parameterType(2).getKind() == TypeKind.BOOLEAN
                    && !Objects.equals(call.arguments().get(2).constant(), false)) {
                accessOrdered.addAll(objects);
            }
            for (SimulatedObject container : objects) {
                heap.put(container, Slot.ELEMENT, given(call));
                AbstractValue.objects(call.argument(0)).forEach(source -> source.handSliceTo(container));
            }
            return callbacks.forEach(call, Set.of(), Set.of());
        }
        if (objects.stream().noneMatch(this::isThreadSafe)) {
            return access(call);
        }
        if (run.program.isSubtype(call.owner().asType(), CopyKinds.CONCURRENT + "BlockingQueue")
                && REMOVES.matcher(call.name()).matches()) {
            run.threads.await();
        }
        return run.monitors.atomically(() -> access(call));
    }

    private boolean isThreadSafe(SimulatedObject container) {
        return run.sharedObjects.wrapped.contains(container.original)
                || run.kinds.isFrom(container.type, CopyKinds.CONCURRENT)
                || run.kinds.isAny(container.type, List.of("java.util.Vector", "java.util.Hashtable"));
    }

    /** What the arguments bring: themselves, or for a collection or an array, its elements. */
    private Set<AbstractValue> given(SimulatedCall call) {
        Set<AbstractValue> data = callbacks.dataOf(call);
        Set<AbstractValue> given = new LinkedHashSet<>(AbstractValue.derived(data));
        for (int i = 0; i < call.arguments().size(); i++) {
            Set<AbstractValue> values = new LinkedHashSet<>(AbstractValue.objects(call.argument(i)));
            values.retainAll(data);
            TypeMirror declared = call.parameterType(i);
            if (declared.getKind() == TypeKind.TYPEVAR) {
                given.addAll(values);
            } else if (declared.getKind() == TypeKind.ARRAY || run.kinds.isContainer(declared)) {
                given.addAll(heap.load(values, Slot.ELEMENT, Subscript.ALL, call.site()));
            }
        }
        return given;
    }

    private Set<AbstractValue> access(SimulatedCall call) {
        String name = call.name();
        Set<AbstractValue> self = accessedBy(call);
        SourceSite site = call.site();
        Subscript index = subscriptOf(call);
        boolean changes = changes(call);
        Set<AbstractValue> elements = changes
                        && call.use() == SimulatedCall.Use.EFFECT
                        && ONLY_ADDS.matcher(name).matches()
                ? heap.peek(self, Slot.ELEMENT)
                : heap.load(self, Slot.ELEMENT, index, site);
        if (name.equals("toString")) {
            return run.calls.print(self, site);
        }
        if (COMPARES.matcher(name).matches() && callbacks.functionsOf(call).isEmpty()) {
            heap.readAll(AbstractValue.union(elements, call.argument(0)), site);
        }
        if (!call.arguments().isEmpty() && (SEARCHES.matcher(name).matches() || (changes && isKeyed(call)))) {
            run.identities.search(call.argument(0), call.arguments().get(0).site(), elements, site, isKeyed(call));
        }
        boolean fills = name.equals("drainTo")
                || (!call.arguments().isEmpty()
                        && call.parameterType(0).getKind() == TypeKind.ARRAY
                        && (name.equals("toArray") || JdkChangeHeuristics.fillsArray(name)));
        Set<AbstractValue> given = fills ? Set.of() : given(call);
        Set<AbstractValue> produced = applyFunctions(call, elements, given);
        if (REMOVES.matcher(name).matches()) {
            AbstractValue.objects(elements).forEach(element -> element.choice = element.removed = run.timeline.tick());
        } else if (changes) {
            given = AbstractValue.union(given, produced);
        }
        if (changes) {
            change(call, index, REMOVES.matcher(name).matches() ? Set.of() : given);
        }
        if (fills) {
            heap.store(call.argument(0), Slot.ELEMENT, Subscript.ANY, elements, site, false);
        }
        return result(call, elements, AbstractValue.union(given, produced), produced);
    }

    /** The receivers, but only a buffer's array if the call has nothing to do with its position. */
    private Set<AbstractValue> accessedBy(SimulatedCall call) {
        Set<AbstractValue> self = call.receivers();
        if (!run.program.isSubtype(call.owner().asType(), "java.nio.Buffer")
                || AbstractValue.objects(self).stream().noneMatch(SimulatedObject::isArray)) {
            return self;
        }
        int indexed = call.name().startsWith("put") ? 2 : 1;
        boolean hasIndex = call.name().matches("(get|put).*")
                && call.arguments().size() >= indexed
                && call.parameterType(0).getKind() == TypeKind.INT;
        Set<AbstractValue> accessed = new LinkedHashSet<>(self);
        if (hasIndex || call.name().equals("array")) {
            accessed.removeIf(value -> value instanceof SimulatedObject object && !object.isArray());
        }
        return accessed;
    }

    private Set<AbstractValue> applyFunctions(
            SimulatedCall call, Set<AbstractValue> elements, Set<AbstractValue> given) {
        if (call.name().equals("computeIfAbsent") || call.name().startsWith("orElse")) {
            return callbacks.once(call, given);
        }
        return call.name().equals("reduce") && call.arguments().size() == 2
                ? callbacks.fold(call, given, elements)
                : callbacks.forEach(call, elements, given);
    }

    private boolean isKeyed(SimulatedCall call) {
        return run.kinds.isAny(call.owner().asType(), List.of("java.util.Map", "java.util.Set"));
    }

    private Subscript subscriptOf(SimulatedCall call) {
        if (call.arguments().isEmpty() || !call.name().matches("get|set|put|elementAt")) {
            return Subscript.ANY;
        }
        CallArgument first = call.arguments().get(0);
        boolean selects = call.arguments().size() == (call.name().matches("set|put") ? 2 : 1);
        return selects ? Subscript.of(first.constant(), first.values()) : Subscript.ANY;
    }

    private boolean changes(SimulatedCall call) {
        if (call.name().matches("get|getOrDefault")
                && AbstractValue.objects(call.receivers()).stream()
                        .anyMatch(map -> accessOrdered.contains(map.original))) {
            return true;
        }
        if (run.program.isSubtype(call.owner().asType(), "java.nio.Buffer")) {
            // Without an index, a buffer's position moves.
            boolean hasIndex =
                    !call.arguments().isEmpty() && call.parameterType(0).getKind() == TypeKind.INT;
            if (call.name().matches("get.*|position|limit")) {
                return call.name().startsWith("get") != hasIndex;
            }
        }
        return JdkChangeHeuristics.changesReceiver(
                        call.owner().toString(),
                        call.name(),
                        call.method().getReturnType().getKind() == TypeKind.VOID)
                && !(call.name().startsWith("next")
                        && run.kinds.isLazy(call.owner().asType()));
    }

    private void change(SimulatedCall call, Subscript index, Set<AbstractValue> added) {
        Set<AbstractValue> self = accessedBy(call);
        boolean isSole = call.use() != SimulatedCall.Use.RESULT;
        String name = call.name();
        boolean holdsOne =
                call.arguments().size() == 1 && call.owner().toString().contains(".atomic.");
        if (name.equals("clear") || (name.equals("set") && holdsOne)) {
            heap.store(self, Slot.ELEMENT, Subscript.ALL, added, call.site(), isSole);
        } else if (name.equals("set") || (name.equals("put") && index.constant() != null)) {
            Set<AbstractValue> origins = call.argument(call.arguments().size() - 1);
            heap.store(
                    self,
                    Slot.ELEMENT,
                    index,
                    AbstractValue.union(added, AbstractValue.withoutCounters(origins)),
                    call.site(),
                    isSole);
        } else {
            heap.change(self, Slot.ELEMENT, call.site(), isSole);
            AbstractValue.objects(self).forEach(container -> heap.put(container, Slot.ELEMENT, added));
        }
        heap.change(heap.peek(self, Slot.TARGET), Slot.WHOLE, call.site(), isSole);
    }

    private Set<AbstractValue> result(
            SimulatedCall call, Set<AbstractValue> elements, Set<AbstractValue> inputs, Set<AbstractValue> produced) {
        String name = call.name();
        TypeMirror declared = call.method().getReturnType();
        Set<AbstractValue> self = call.receivers();
        if (name.equals("entrySet")) {
            // Each entry is the map itself.
            Set<AbstractValue> entries = run.holderOf(call.type(), self);
            AbstractValue.objects(entries).forEach(view -> heap.put(view, Slot.TARGET, self));
            return entries;
        }
        if (name.equals("subList")) {
            return SliceModel.cut(run, call, self);
        }
        if (name.startsWith("flatMap")) {
            return run.holderOf(call.type(), heap.load(produced, Slot.ELEMENT, Subscript.ALL, call.site()));
        }
        if (TRANSFORMS.matcher(name).matches()) {
            return run.holderOf(call.type(), AbstractValue.union(produced, AbstractValue.derived(elements)));
        }
        if (name.equals("clone")) {
            return heap.clones(self, call.site());
        }
        if (JdkChangeHeuristics.copiesShallowly(name)
                || (name.equals("collect") && run.kinds.isContainer(call.type()))) {
            return run.holderOf(
                    call.type(), AbstractValue.union(elements, name.equals("collect") ? produced : Set.of()));
        }
        if (declared.getKind() == TypeKind.TYPEVAR && !run.kinds.isLazy(declared)) {
            return AbstractValue.union(elements, inputs);
        }
        if (name.equals("array")) {
            return accessedBy(call);
        }
        if (run.kinds.isContainer(declared)) {
            return produced.isEmpty() || !name.equals("reduce")
                    ? self
                    : run.holderOf(call.type(), AbstractValue.union(elements, produced));
        }
        return AbstractValue.derived(AbstractValue.union(elements, inputs));
    }
}
