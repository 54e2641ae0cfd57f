package jp.compiler.internal.warn;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/**
 * What a remote object does with the copies that one of its methods gets: in that call, and in any later one if it keeps
 * them. All paths here start at the method's parameters.
 */
final class Receiver {
    final Map<Ref, Write> writes = new LinkedHashMap<>();

    /** What it reads after the call has returned. */
    final Set<Ref> laterReads = new LinkedHashSet<>();

    boolean waits;

    Receiver(Flow flow, Body callee, TypeElement type) {
        Summary call = flow.summaryOf(callee);
        waits = call.waits;
        call.writes.forEach((variable, write) -> {
            if (variable.kind == Ref.Kind.PARAMETER) {
                writes.put(variable, write);
            }
        });
        Heap heap = new Heap();
        if (!keep(call, callee, heap)) {
            return;
        }
        List<Summary> later = new ArrayList<>();
        for (Body body : flow.index.family(type, callee.isConstructor())) {
            if (body.isMethod() && !body.isMain()) {
                Summary summary = flow.summaryOf(body);
                later.add(summary);
                waits |= summary.waits;
                if (body != callee) {
                    summary.heap.stored.forEach(heap::store);
                }
            }
        }
        Heap.View view = heap.new View(Set::of);
        for (Summary summary : later) {
            summary.writes.forEach((path, write) -> {
                for (Ref variable : copied(view, path, callee)) {
                    writes.putIfAbsent(variable, write);
                }
            });
            for (Ref path : summary.reads) {
                laterReads.addAll(copied(view, path, callee));
            }
        }
    }

    /** Enters the call's stores, and returns whether any holds on to an argument. */
    private static boolean keep(Summary call, Body callee, Heap heap) {
        boolean keeps = false;
        for (Map.Entry<Ref, Set<Ref>> store : call.heap.stored.entrySet()) {
            for (Ref value : store.getValue()) {
                if (callee.isConstructor() || !isEdgeRow(store.getKey(), value)) {
                    heap.store(store.getKey(), Set.of(value));
                    keeps |= value.kind == Ref.Kind.PARAMETER;
                }
            }
        }
        return keeps;
    }

    /** A row that a neighbour sends is put among the rows that the object writes, but is seldom one of them. */
    private static boolean isEdgeRow(Ref variable, Ref value) {
        return variable.step == Ref.Step.ELEMENT
                && value.kind == Ref.Kind.PARAMETER
                && value.element != null
                && value.element.asType().getKind() == TypeKind.ARRAY;
    }

    /** The parts of the arguments that a path from one of the object's fields leads to. */
    private static List<Ref> copied(Heap.View view, Ref path, Body callee) {
        List<Ref> parts = new ArrayList<>();
        if (path.kind != Ref.Kind.PARAMETER) {
            for (Ref variable : view.variables(path)) {
                if (callee.parameters.contains(variable.root)) {
                    parts.add(variable);
                }
            }
        }
        return parts;
    }
}
