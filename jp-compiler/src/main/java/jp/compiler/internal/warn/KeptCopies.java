package jp.compiler.internal.warn;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.text.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Finds the worker that keeps a remote object's data in a field of its own, as in {@code grid = shared.grid}, and computes
 * into that copy. It is a mistake if nothing takes the result from there, and other code looks for it in the original.
 */
final class KeptCopies {
    /** An assignment of a copy to one of {@code this}'s fields. */
    record Store(Ref field, Ref copy, Site site) {}

    private final Flow flow;
    private final CallGraph graph;

    KeptCopies(Flow flow, CallGraph graph) {
        this.flow = flow;
        this.graph = graph;
    }

    void check(List<Finding> findings) {
        for (Body body : flow.index.allBodies()) {
            for (Store store : body.keptCopies) {
                List<Body> family = flow.index.family(body.owner, false);
                Site change = changeOf(store.field, family);
                if (change != null && !isFetched(store.field, family) && isMissed(store.copy, family)) {
                    findings.add(Finding.of(store.site, Warning.KEPT_COPY, store.copy.root.label, change));
                }
            }
        }
    }

    private static @Nullable Site changeOf(Ref field, List<Body> family) {
        for (Body body : family) {
            for (Map.Entry<Ref, Write> write : body.summary.writes.entrySet()) {
                Ref variable = write.getKey();
                if (variable != field
                        && variable.startsWith(field)
                        && variable.isData()
                        && write.getValue().kind() != Write.Kind.IN_COPY
                        && write.getValue().site() != null) {
                    return write.getValue().site();
                }
            }
        }
        return null;
    }

    /** Whether the copy goes on to a remote object, or other classes ask for it or for something made of it. */
    private boolean isFetched(Ref field, List<Body> family) {
        Set<Element> classes = new HashSet<>();
        family.forEach(body -> classes.add(body.owner));
        for (Body body : graph.bodies) {
            boolean own = classes.contains(body.owner);
            if (body.pathsRead.contains(field.step)
                    || (own && body.summary.shipped.stream().anyMatch(object -> object.startsWith(field)))
                    || (!own && body.callees.stream().anyMatch(to -> family.contains(to) && tells(to, field)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean tells(Body body, Ref field) {
        return body.member instanceof ExecutableElement method
                && method.getReturnType().getKind() != TypeKind.VOID
                && body.summary.reads.stream().anyMatch(read -> read.startsWith(field));
    }

    /** Whether the class never writes the original, and other code reads it. */
    private boolean isMissed(Ref copy, List<Body> family) {
        Set<Body> inside = graph.calledFrom(family);
        boolean read = false;
        for (Element original : originalsOf(copy)) {
            Ref own = flow.self.child(original);
            for (Body body : graph.bodies) {
                boolean within = inside.contains(body);
                if (within
                        && (body.pathsWritten.contains(original)
                                || (body.isMethod() && touches(body.summary.writes.keySet(), own)))) {
                    return false;
                }
                read |= !within && (body.pathsRead.contains(original) || asksFor(body, own));
            }
        }
        return read;
    }

    private static boolean asksFor(Body body, Ref field) {
        return body.callees.stream()
                .anyMatch(callee -> tells(callee, field)
                        || (callee.isMethod()
                                && touches(callee.summary.reads, field)
                                && !touches(callee.summary.writes.keySet(), field)));
    }

    private static boolean touches(Set<Ref> variables, Ref field) {
        return variables.stream().anyMatch(variable -> variable.isData() && variable.startsWith(field));
    }

    /** The remote fields that a copy came from, by a path or through a method. */
    private Set<Element> originalsOf(Ref copy) {
        Element source = copy.root.element;
        if (!(source instanceof ExecutableElement)) {
            return source == null ? Set.of() : Set.of(source);
        }
        Set<Element> fields = new HashSet<>();
        for (Ref object : flow.index.bodyOf(source).summary.result) {
            for (Ref step = object; step != null; step = step.parent) {
                if (step.parent == flow.self && step.step instanceof Element field) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }
}
