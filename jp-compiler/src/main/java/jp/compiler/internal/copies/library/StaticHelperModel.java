package jp.compiler.internal.copies.library;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.JdkMutators;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import jp.compiler.internal.copies.run.Simulation;

/** The static methods of {@code Arrays}, {@code Collections}, {@code Objects} and the containers' own factories. */
final class StaticHelperModel {
    private static final Set<String> CLASSES =
            Set.of("java.util.Arrays", "java.util.Collections", "java.util.Objects", "java.util.stream.StreamSupport");

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;

    StaticHelperModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    static boolean knows(SimulatedCall call) {
        return CLASSES.contains(call.owner().toString()) || call.name().equals("arraycopy");
    }

    Set<AbstractValue> call(SimulatedCall call) {
        String name = call.name();
        SourceSite site = call.site();
        Set<AbstractValue> first = call.argument(0);
        if (JdkMutators.changedArgument(call.owner().toString(), name) >= 0) {
            change(call);
            return Set.of();
        }
        if (name.startsWith("requireNonNull")) {
            return name.endsWith("Else") ? AbstractValue.union(first, call.argument(1)) : first;
        }
        if (JdkChangeHeuristics.copiesShallowly(name)) {
            Subscript range = name.equals("copyOfRange") ? Subscript.ANY : Subscript.ALL;
            Set<AbstractValue> duplicate = run.holderOf(call.type(), heap.load(first, Slot.ELEMENT, range, site));
            return range.coversAll() ? duplicate : SliceModel.cut(run, call, duplicate);
        }
        if (name.equals("toString") || name.equals("deepToString")) {
            return run.calls.print(first, site);
        }
        Set<AbstractValue> data = callbacks.dataOf(call);
        if (!run.kinds.isContainer(call.method().getReturnType())) {
            if (name.equals("equals") && call.owner().getSimpleName().contentEquals("Objects")) {
                run.identities.search(first, call.arguments().get(0).site(), call.argument(1), site, false);
            }
            Set<AbstractValue> elements = heap.peek(data, Slot.ELEMENT);
            callbacks.forEach(call, elements, Set.of());
            return AbstractValue.union(elements, name.endsWith("Null") ? Set.of() : heap.readAll(data, site));
        }
        if (name.matches("wrap|allocate") && run.program.isSubtype(call.type(), "java.nio.Buffer")) {
            // A buffer is its array, which may come to pass by reference, and a position, which is always copied.
            Set<AbstractValue> array = name.equals("wrap") ? first : run.holderOf(arrayTypeOf(call.owner()), Set.of());
            if (AbstractValue.objects(array).stream().anyMatch(SimulatedObject::isArray)) {
                return AbstractValue.union(array, run.holderOf(call.type(), Set.of()));
            }
        }
        TypeMirror declared = call.parameterType(0);
        boolean isView = !first.isEmpty() && (declared.getKind() == TypeKind.ARRAY || run.kinds.isContainer(declared));
        if (!isView) {
            return run.holderOf(call.type(), AbstractValue.union(data, callbacks.forEach(call, Set.of(), data)));
        }
        if (name.startsWith("synchronized")) {
            AbstractValue.objects(first).forEach(collection -> run.sharedObjects.wrapped.add(collection.original));
        }
        return name.matches("of.*|concat")
                ? run.holderOf(call.type(), heap.load(data, Slot.ELEMENT, Subscript.ALL, site))
                : first;
    }

    private static TypeMirror arrayTypeOf(TypeElement buffer) {
        return ElementFilter.methodsIn(buffer.getEnclosedElements()).stream()
                .map(ExecutableElement::getReturnType)
                .filter(type -> type.getKind() == TypeKind.ARRAY)
                .findFirst()
                .orElseThrow();
    }

    private void change(SimulatedCall call) {
        SourceSite site = call.site();
        List<CallArgument> arguments = call.arguments();
        Set<AbstractValue> first = call.argument(0);
        switch (call.name()) {
            case "arraycopy" -> {
                boolean isWhole = Objects.equals(arguments.get(3).constant(), 0)
                        && arguments.get(4).constant() == null;
                Subscript range = isWhole ? Subscript.ALL : Subscript.ANY;
                heap.store(
                        call.argument(2),
                        Slot.ELEMENT,
                        range,
                        heap.load(
                                first,
                                Slot.ELEMENT,
                                Objects.equals(arguments.get(1).constant(), 0) ? range : Subscript.ANY,
                                site),
                        site,
                        true);
            }
            case "fill" -> {
                Subscript range = arguments.size() == 2 ? Subscript.ALL : Subscript.ANY;
                heap.store(
                        first,
                        Slot.ELEMENT,
                        range,
                        AbstractValue.withoutCounters(call.argument(arguments.size() - 1)),
                        site,
                        true);
            }
            case "setAll", "parallelSetAll" ->
                heap.store(first, Slot.ELEMENT, Subscript.ALL, callbacks.forEach(call, Set.of(), Set.of()), site, true);
            case "copy", "addAll" -> {
                Set<AbstractValue> added = heap.load(call.argument(1), Slot.ELEMENT, Subscript.ALL, site);
                heap.store(first, Slot.ELEMENT, Subscript.ANY, added, site, true);
            }
            default -> {
                Set<AbstractValue> elements = heap.load(first, Slot.ELEMENT, Subscript.ALL, site);
                callbacks.forEach(call, elements, Set.of());
                heap.change(first, Slot.ELEMENT, site, true);
                if (call.name().equals("shuffle")) {
                    Set<AbstractValue> order = arguments.size() == 1
                            ? Set.of(new AbstractValue.Varying(site))
                            : heap.readAll(call.argument(1), site);
                    heap.change(call.argument(1), Slot.ELEMENT, site, false);
                    AbstractValue.objects(first).forEach(list -> heap.put(list, Slot.ELEMENT, order));
                }
            }
        }
    }
}
