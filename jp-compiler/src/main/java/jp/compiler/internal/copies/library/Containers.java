package jp.compiler.internal.copies.library;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.JdkMethods;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;

/**
 * The JDK's collections, maps, streams, buffers and atomics. All that one holds, keys too, are its elements, and a view
 * or an iterator is the container itself.
 */
final class Containers {
    private static final Pattern REMOVES = Pattern.compile("remove.*|poll.*|take.*|pop|drainTo");
    private static final Pattern ONLY_ADDS = Pattern.compile("add.*|put|putAll|offer.*|push|set|lazySet|clear");
    private static final Pattern SEARCHES = Pattern.compile("contains.*|indexOf|lastIndexOf|remove|get|getOrDefault");
    private static final Pattern COMPARES = Pattern.compile("equals|hashCode|sort|sorted|distinct|min|max");
    private static final Pattern TRANSFORMS = Pattern.compile("map.*|flatMap.*");

    private final Run run;
    private final Heap heap;
    private final Callbacks callbacks;

    /** The linked maps that {@code get} reorders. */
    private final Set<Instance> accessOrdered = new HashSet<>();

    Containers(Run run, Callbacks callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<Value> call(Call call) {
        List<Instance> objects = Value.objects(call.receivers());
        if (call.isConstructor()) {
            if (call.arguments().size() == 3
                    && call.parameterType(2).getKind() == TypeKind.BOOLEAN
                    && !Objects.equals(call.arguments().get(2).constant(), false)) {
                accessOrdered.addAll(objects);
            }
            for (Instance container : objects) {
                heap.put(container, Slot.ELEMENT, given(call));
                Value.objects(call.argument(0)).forEach(source -> source.handSliceTo(container));
            }
            return callbacks.forEach(call, Set.of(), Set.of());
        }
        if (objects.stream().noneMatch(this::isThreadSafe)) {
            return access(call);
        }
        if (run.program.isSubtype(call.owner().asType(), Kinds.CONCURRENT + "BlockingQueue")
                && REMOVES.matcher(call.name()).matches()) {
            run.threads.await();
        }
        return run.monitors.atomically(() -> access(call));
    }

    private boolean isThreadSafe(Instance container) {
        return run.sharedObjects.wrapped.contains(container.original)
                || run.kinds.isFrom(container.type, Kinds.CONCURRENT)
                || run.kinds.isAny(container.type, List.of("java.util.Vector", "java.util.Hashtable"));
    }

    /** What the arguments bring: themselves, or for a collection or an array, its elements. */
    private Set<Value> given(Call call) {
        Set<Value> data = callbacks.dataOf(call);
        Set<Value> given = new LinkedHashSet<>(Value.derived(data));
        for (int i = 0; i < call.arguments().size(); i++) {
            Set<Value> values = new LinkedHashSet<>(Value.objects(call.argument(i)));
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

    private Set<Value> access(Call call) {
        String name = call.name();
        Set<Value> self = call.receivers();
        Site site = call.site();
        Subscript index = subscriptOf(call);
        boolean changes = changes(call);
        Set<Value> elements = changes
                        && call.use() == Call.Use.EFFECT
                        && ONLY_ADDS.matcher(name).matches()
                ? heap.peek(self, Slot.ELEMENT)
                : heap.load(self, Slot.ELEMENT, index, site);
        if (name.equals("toString")) {
            return run.calls.print(self, site);
        }
        if (COMPARES.matcher(name).matches() && callbacks.functionsOf(call).isEmpty()) {
            heap.readAll(Value.union(elements, call.argument(0)), site);
        }
        if (!call.arguments().isEmpty() && (SEARCHES.matcher(name).matches() || (changes && isKeyed(call)))) {
            run.identities.search(call.argument(0), call.arguments().get(0).site(), elements, site, isKeyed(call));
        }
        boolean fills = name.equals("drainTo")
                || (!call.arguments().isEmpty()
                        && call.parameterType(0).getKind() == TypeKind.ARRAY
                        && (name.equals("toArray") || JdkMethods.fillsArray(name)));
        Set<Value> given = fills ? Set.of() : given(call);
        Set<Value> produced = applyFunctions(call, elements, given);
        if (REMOVES.matcher(name).matches()) {
            Value.objects(elements).forEach(element -> element.choice = element.removed = run.timeline.tick());
        } else if (changes) {
            given = Value.union(given, produced);
        }
        if (changes) {
            change(call, index, REMOVES.matcher(name).matches() ? Set.of() : given);
        }
        if (fills) {
            heap.store(call.argument(0), Slot.ELEMENT, Subscript.ANY, elements, site, false);
        }
        return result(call, elements, Value.union(given, produced), produced);
    }

    private Set<Value> applyFunctions(Call call, Set<Value> elements, Set<Value> given) {
        if (call.name().equals("computeIfAbsent") || call.name().startsWith("orElse")) {
            return callbacks.once(call, given);
        }
        return call.name().equals("reduce") && call.arguments().size() == 2
                ? callbacks.fold(call, given, elements)
                : callbacks.forEach(call, elements, given);
    }

    private boolean isKeyed(Call call) {
        return run.kinds.isAny(call.owner().asType(), List.of("java.util.Map", "java.util.Set"));
    }

    private Subscript subscriptOf(Call call) {
        if (call.arguments().isEmpty() || !call.name().matches("get|set|put|elementAt")) {
            return Subscript.ANY;
        }
        Argument first = call.arguments().get(0);
        boolean selects = call.arguments().size() == (call.name().matches("set|put") ? 2 : 1);
        return selects ? Subscript.of(first.constant(), first.values()) : Subscript.ANY;
    }

    private boolean changes(Call call) {
        if (call.name().matches("get|getOrDefault")
                && Value.objects(call.receivers()).stream().anyMatch(map -> accessOrdered.contains(map.original))) {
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
        return JdkMethods.changesReceiver(
                        call.owner().toString(),
                        call.name(),
                        call.method().getReturnType().getKind() == TypeKind.VOID)
                && !(call.name().startsWith("next")
                        && run.kinds.isLazy(call.owner().asType()));
    }

    private void change(Call call, Subscript index, Set<Value> added) {
        Set<Value> self = call.receivers();
        boolean isSole = call.use() != Call.Use.RESULT;
        String name = call.name();
        boolean holdsOne =
                call.arguments().size() == 1 && call.owner().toString().contains(".atomic.");
        if (name.equals("clear") || (name.equals("set") && holdsOne)) {
            heap.store(self, Slot.ELEMENT, Subscript.ALL, added, call.site(), isSole);
        } else if (name.equals("set") || (name.equals("put") && index.constant() != null)) {
            Set<Value> origins = call.argument(call.arguments().size() - 1);
            heap.store(
                    self, Slot.ELEMENT, index, Value.union(added, Value.withoutCounters(origins)), call.site(), isSole);
        } else {
            heap.change(self, Slot.ELEMENT, call.site(), isSole);
            Value.objects(self).forEach(container -> heap.put(container, Slot.ELEMENT, added));
        }
        heap.change(heap.peek(self, Slot.TARGET), Slot.WHOLE, call.site(), isSole);
    }

    private Set<Value> result(Call call, Set<Value> elements, Set<Value> inputs, Set<Value> produced) {
        String name = call.name();
        TypeMirror declared = call.method().getReturnType();
        Set<Value> self = call.receivers();
        if (name.equals("entrySet")) {
            // Each entry is the map itself.
            Set<Value> entries = run.holderOf(call.type(), self);
            Value.objects(entries).forEach(view -> heap.put(view, Slot.TARGET, self));
            return entries;
        }
        if (name.equals("subList")) {
            return Slices.cut(run, call, self);
        }
        if (name.startsWith("flatMap")) {
            return run.holderOf(call.type(), heap.load(produced, Slot.ELEMENT, Subscript.ALL, call.site()));
        }
        if (TRANSFORMS.matcher(name).matches()) {
            return run.holderOf(call.type(), Value.union(produced, Value.derived(elements)));
        }
        if (name.equals("clone")) {
            return heap.clones(self, call.site());
        }
        if (JdkMethods.copiesShallowly(name) || (name.equals("collect") && run.kinds.isContainer(call.type()))) {
            return run.holderOf(call.type(), Value.union(elements, name.equals("collect") ? produced : Set.of()));
        }
        if (declared.getKind() == TypeKind.TYPEVAR && !run.kinds.isLazy(declared)) {
            return Value.union(elements, inputs);
        }
        if (run.kinds.isContainer(declared) || name.equals("array")) {
            return produced.isEmpty() || !name.equals("reduce")
                    ? self
                    : run.holderOf(call.type(), Value.union(elements, produced));
        }
        return Value.derived(Value.union(elements, inputs));
    }
}
