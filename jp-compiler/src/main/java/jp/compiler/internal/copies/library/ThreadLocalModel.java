package jp.compiler.internal.copies.library;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyEvent;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.run.Simulation;
import org.jspecify.annotations.Nullable;

/**
 * {@code ThreadLocal} and {@code ScopedValue}. A thread has one value in plain Java, and here a copy of that variable
 * for each remote object that it visits.
 */
final class ThreadLocalModel {
    private static final Subscript VALUE = Subscript.ALL;

    /** @param thread null if threads inherit the value */
    private record Key(SimulatedObject variable, @Nullable SimulatedThread thread) {}

    private record Visit(SimulatedObject cell, @Nullable SimulatedObject place) {}

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;
    private final Map<Key, SimulatedObject> cells = new HashMap<>();
    private final Map<Visit, Set<AbstractValue>> copies = new HashMap<>();

    ThreadLocalModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<AbstractValue> call(SimulatedCall call) {
        SourceSite site = call.site();
        switch (call.name()) {
            case "withInitial", "newInstance" -> {
                SimulatedObject variable = heap.instances.create(call.type());
                heap.put(variable, Slot.TARGET, call.argument(0));
                return Set.of(variable);
            }
            case "set", "remove" ->
                heap.store(here(call.receivers(), call), Slot.ELEMENT, VALUE, call.argument(0), site, false);
            case "where" ->
                heap.store(here(call.argument(0), call), Slot.ELEMENT, VALUE, call.argument(1), site, false);
            case "run", "call" -> {
                return callbacks.once(call, Set.of());
            }
            case "get", "isBound", "orElse", "orElseThrow" -> {
                return heap.load(here(call.receivers(), call), Slot.ELEMENT, VALUE, site);
            }
            default -> {}
        }
        return Set.of();
    }

    private Set<AbstractValue> here(Set<AbstractValue> variables, SimulatedCall call) {
        Set<AbstractValue> found = new LinkedHashSet<>();
        for (SimulatedObject variable : AbstractValue.objects(variables)) {
            boolean isInherited = run.program.isSubtype(variable.type, "java.lang.InheritableThreadLocal");
            Key key = new Key(variable, isInherited ? null : run.timeline.thread);
            SimulatedObject cell = cells.get(key);
            if (cell == null) {
                cell = newCell(variable, call.site());
                cells.put(key, cell);
            }
            found.addAll(copies.computeIfAbsent(new Visit(cell, run.place), visit -> copy(visit.cell, variable, call)));
        }
        return found;
    }

    private SimulatedObject newCell(SimulatedObject variable, SourceSite site) {
        Set<AbstractValue> initial = new LinkedHashSet<>();
        if (run.index.hasSource(variable.type)) {
            initial.addAll(callbacks.byName(variable, "initialValue", site, false));
        }
        AbstractValue.objects(heap.peek(Set.of(variable), Slot.TARGET))
                .forEach(supplier -> initial.addAll(callbacks.byName(supplier, "get", site, false)));

        // No program can tell one unseeded generator from several.
        return AbstractValue.objects(
                        run.listOf(AbstractValue.derived(heap.reach(initial)).isEmpty() ? initial : Set.of()))
                .get(0);
    }

    private Set<AbstractValue> copy(SimulatedObject cell, SimulatedObject variable, SimulatedCall call) {
        String name = variable.staticVariables.stream()
                .map(declared -> declared.getSimpleName().toString())
                .findFirst()
                .orElse("this variable");
        CopyEvent copy = heap.instances.newCopy(call.site(), name, new HashMap<>());
        copy.isThreadLocal = true;
        return heap.instances.copy(Set.of(cell), copy);
    }
}
