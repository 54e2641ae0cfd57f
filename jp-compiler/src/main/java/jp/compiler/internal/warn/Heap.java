package jp.compiler.internal.warn;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import jp.compiler.internal.check.Program;

/** What was stored in which field or element. A store adds to what is there. A value is the objects that it may be. */
final class Heap {
    private static final int MAX_OBJECTS = 8;
    private static final int MAX_REACHED = 48;
    private static final int MAX_VARIABLES = 256;

    final Map<Ref, Set<Ref>> stored = new LinkedHashMap<>();
    private final Map<Ref, List<Ref>> byRoot = new HashMap<>();

    static Set<Ref> union(Set<Ref> first, Set<Ref> second) {
        if (first.containsAll(second)) {
            return first;
        }
        Set<Ref> all = new LinkedHashSet<>(first);
        addSome(all, second);
        return all;
    }

    private static void addSome(Set<Ref> target, Set<Ref> more) {
        for (Ref ref : more) {
            if (target.size() < MAX_OBJECTS) {
                target.add(ref);
            }
        }
    }

    /** The variables that a step leads to, in those of the objects that can have it. */
    static Set<Ref> variables(Set<Ref> objects, Object step) {
        Set<Ref> variables = new LinkedHashSet<>();
        for (Ref object : objects) {
            if (canHave(object, step)) {
                variables.add(object.child(step));
            }
        }
        return variables;
    }

    /** A call may reach several methods, and a container mix several classes. The types sort that out again. */
    private static boolean canHave(Ref object, Object step) {
        if (object.kind == Ref.Kind.REMOTE) {
            return false;
        }
        if (object.element != null && object.element.getKind() == ElementKind.ENUM_CONSTANT) {
            return step instanceof Element field
                    ? Program.ownerOf(object.element).equals(field.getEnclosingElement())
                    : step != Ref.Step.ELEMENT;
        }
        if (!(step instanceof Element field)) {
            return true;
        }
        if (object.closure != null && object.element == null) {
            return false;
        }
        if (field.getKind() != ElementKind.FIELD || !(field.getEnclosingElement() instanceof TypeElement owner)) {
            return true;
        }
        if (object.element instanceof TypeElement exact) {
            return Kinds.inherits(exact, owner);
        }
        Object variable = object.parent == null && object.isShared() ? object.element : object.step;
        if (variable instanceof VariableElement known
                && known.asType() instanceof DeclaredType type
                && type.asElement() instanceof TypeElement declared
                && !declared.getKind().isInterface()) {
            return Kinds.inherits(declared, owner) || Kinds.inherits(owner, declared);
        }
        return true;
    }

    void store(Ref variable, Set<Ref> value) {
        if (!value.isEmpty() && (stored.size() < MAX_VARIABLES || stored.containsKey(variable))) {
            if (stored.put(variable, union(stored.getOrDefault(variable, Set.of()), value)) == null) {
                byRoot.computeIfAbsent(variable.root, unused -> new ArrayList<>())
                        .add(variable);
            }
        }
    }

    Set<Ref> valueOf(Set<Ref> variables) {
        Set<Ref> value = new LinkedHashSet<>();
        addSome(value, variables);
        for (Ref variable : variables) {
            addSome(value, stored.getOrDefault(variable, Set.of()));
        }
        return value;
    }

    /** The objects, and all that was stored in them at any depth. */
    Set<Ref> reach(Collection<Ref> objects) {
        Set<Ref> found = new LinkedHashSet<>(objects);
        List<Ref> queue = new ArrayList<>(found);
        for (int i = 0; i < queue.size() && found.size() < MAX_REACHED; i++) {
            Ref object = queue.get(i);
            for (Ref variable : byRoot.getOrDefault(object.root, List.of())) {
                if (variable.startsWith(object)) {
                    for (Ref held : stored.getOrDefault(variable, Set.of())) {
                        if (found.add(held)) {
                            queue.add(held);
                        }
                    }
                }
            }
        }
        return found;
    }

    /** Reads paths in this heap, given what their roots stand for. It remembers its answers. */
    final class View {
        private final Function<Ref, Set<Ref>> roots;
        private final Map<Ref, Set<Ref>> values = new HashMap<>();

        View(Function<Ref, Set<Ref>> roots) {
            this.roots = roots;
        }

        Set<Ref> value(Ref path) {
            Set<Ref> value = values.get(path);
            if (value == null) {
                value = valueOf(variables(path));
                values.put(path, value);
            }
            return value;
        }

        Set<Ref> variables(Ref path) {
            if (path.parent != null && path.step != null) {
                return Heap.variables(value(path.parent), path.step);
            }
            return roots.apply(path);
        }

        Set<Ref> values(Set<Ref> paths) {
            Set<Ref> all = new LinkedHashSet<>();
            for (Ref path : paths) {
                addSome(all, value(path));
            }
            return all;
        }
    }
}
