package jp.compiler.internal.copies.library;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Mutators;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.JdkMethods;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;

/** The static methods of {@code Arrays}, {@code Collections}, {@code Objects} and the containers' own factories. */
final class Helpers {
    private static final Set<String> CLASSES =
            Set.of("java.util.Arrays", "java.util.Collections", "java.util.Objects", "java.util.stream.StreamSupport");

    private final Run run;
    private final Heap heap;
    private final Callbacks callbacks;

    Helpers(Run run, Callbacks callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    static boolean knows(Call call) {
        return CLASSES.contains(call.owner().toString()) || call.name().equals("arraycopy");
    }

    Set<Value> call(Call call) {
        String name = call.name();
        Site site = call.site();
        Set<Value> first = call.argument(0);
        if (Mutators.changedArgument(call.owner().toString(), name) >= 0) {
            change(call);
            return Set.of();
        }
        if (name.startsWith("requireNonNull")) {
            return name.endsWith("Else") ? Value.union(first, call.argument(1)) : first;
        }
        if (JdkMethods.copiesShallowly(name)) {
            Subscript range = name.equals("copyOfRange") ? Subscript.ANY : Subscript.ALL;
            Set<Value> twin = run.holderOf(call.type(), heap.load(first, Slot.ELEMENT, range, site));
            return range.coversAll() ? twin : Slices.cut(run, call, twin);
        }
        if (name.equals("toString") || name.equals("deepToString")) {
            return run.calls.print(first, site);
        }
        Set<Value> data = callbacks.dataOf(call);
        if (!run.kinds.isContainer(call.method().getReturnType())) {
            if (name.equals("equals") && call.owner().getSimpleName().contentEquals("Objects")) {
                run.identities.search(first, call.arguments().get(0).site(), call.argument(1), site, false);
            }
            Set<Value> elements = heap.peek(data, Slot.ELEMENT);
            callbacks.forEach(call, elements, Set.of());
            return Value.union(elements, name.endsWith("Null") ? Set.of() : heap.readAll(data, site));
        }
        TypeMirror declared = call.parameterType(0);
        boolean isView = !first.isEmpty() && (declared.getKind() == TypeKind.ARRAY || run.kinds.isContainer(declared));
        if (!isView) {
            return run.holderOf(call.type(), Value.union(data, callbacks.forEach(call, Set.of(), data)));
        }
        if (name.startsWith("synchronized")) {
            Value.objects(first).forEach(collection -> run.sharedObjects.wrapped.add(collection.original));
        }
        return name.matches("of.*|concat")
                ? run.holderOf(call.type(), heap.load(data, Slot.ELEMENT, Subscript.ALL, site))
                : first;
    }

    private void change(Call call) {
        Site site = call.site();
        List<Argument> arguments = call.arguments();
        Set<Value> first = call.argument(0);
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
                        Value.withoutCounters(call.argument(arguments.size() - 1)),
                        site,
                        true);
            }
            case "setAll", "parallelSetAll" ->
                heap.store(first, Slot.ELEMENT, Subscript.ALL, callbacks.forEach(call, Set.of(), Set.of()), site, true);
            case "copy", "addAll" -> {
                Set<Value> added = heap.load(call.argument(1), Slot.ELEMENT, Subscript.ALL, site);
                heap.store(first, Slot.ELEMENT, Subscript.ANY, added, site, true);
            }
            default -> {
                Set<Value> elements = heap.load(first, Slot.ELEMENT, Subscript.ALL, site);
                callbacks.forEach(call, elements, Set.of());
                heap.change(first, Slot.ELEMENT, site, true);
                if (call.name().equals("shuffle")) {
                    Set<Value> order = arguments.size() == 1
                            ? Set.of(new Value.Varying(site))
                            : heap.readAll(call.argument(1), site);
                    heap.change(call.argument(1), Slot.ELEMENT, site, false);
                    Value.objects(first).forEach(list -> heap.put(list, Slot.ELEMENT, order));
                }
            }
        }
    }
}
