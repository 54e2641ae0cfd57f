package jp.compiler.internal.copies.library;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.copies.heap.Copy;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * {@code ThreadLocal} and {@code ScopedValue}. A thread has one value in plain Java, and here a copy of that variable
 * for each remote object that it visits.
 */
final class ThreadLocals {
    private static final Subscript VALUE = Subscript.ALL;

    /** @param thread null if threads inherit the value */
    private record Key(Instance variable, @Nullable SimulatedThread thread) {}

    private record Visit(Instance cell, @Nullable Instance place) {}

    private final Run run;
    private final Heap heap;
    private final Callbacks callbacks;
    private final Map<Key, Instance> cells = new HashMap<>();
    private final Map<Visit, Set<Value>> copies = new HashMap<>();

    ThreadLocals(Run run, Callbacks callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<Value> call(Call call) {
        Site site = call.site();
        switch (call.name()) {
            case "withInitial", "newInstance" -> {
                Instance variable = heap.instances.create(call.type());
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

    private Set<Value> here(Set<Value> variables, Call call) {
        Set<Value> found = new LinkedHashSet<>();
        for (Instance variable : Value.objects(variables)) {
            boolean isInherited = run.program.isSubtype(variable.type, "java.lang.InheritableThreadLocal");
            Key key = new Key(variable, isInherited ? null : run.timeline.thread);
            Instance cell = cells.get(key);
            if (cell == null) {
                cell = newCell(variable, call.site());
                cells.put(key, cell);
            }
            found.addAll(copies.computeIfAbsent(new Visit(cell, run.place), visit -> copy(visit.cell, variable, call)));
        }
        return found;
    }

    private Instance newCell(Instance variable, Site site) {
        Set<Value> initial = new LinkedHashSet<>();
        if (run.index.hasSource(variable.type)) {
            initial.addAll(callbacks.byName(variable, "initialValue", site, false));
        }
        Value.objects(heap.peek(Set.of(variable), Slot.TARGET))
                .forEach(supplier -> initial.addAll(callbacks.byName(supplier, "get", site, false)));

        // No program can tell one unseeded generator from several.
        return Value.objects(run.listOf(Value.derived(heap.reach(initial)).isEmpty() ? initial : Set.of()))
                .get(0);
    }

    private Set<Value> copy(Instance cell, Instance variable, Call call) {
        String name = variable.staticVariables.stream()
                .map(declared -> declared.getSimpleName().toString())
                .findFirst()
                .orElse("this variable");
        Copy copy = heap.instances.newCopy(call.site(), name, new HashMap<>());
        copy.isThreadLocal = true;
        return heap.instances.copy(Set.of(cell), copy);
    }
}
