package jp.compiler.internal.copies.bytecode;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The effects of a method. All sets are bounded. */
public final class MethodSummary {
    private static final int MOST = 48;
    private static final int MOST_VALUES = 12;

    /** The variables that it writes, and whether it does so for certain or only for all that is known. */
    public final Map<AccessPath, Boolean> changes = new LinkedHashMap<>();

    /** Each stands for all that it reaches too. */
    public final Set<AccessPath> reads = new LinkedHashSet<>();

    public final Map<AccessPath, Set<AccessPath>> stores = new LinkedHashMap<>();
    public final Set<AccessPath> result = new LinkedHashSet<>();

    /** The names of the methods that it calls on objects whose class it does not know. */
    public final Map<AccessPath, Set<String>> callbacks = new LinkedHashMap<>();

    /** Of a method whose code is not at hand. */
    static MethodSummary unknown(int parameters) {
        MethodSummary summary = new MethodSummary();
        for (int i = 0; i < parameters; i++) {
            summary.read(AccessPath.of(i));
            summary.change(AccessPath.of(i).then(AccessPath.ANY), false);
        }
        return summary;
    }

    void change(AccessPath variable, boolean isCertain) {
        boolean isCache = variable.fields().stream()
                .anyMatch(field -> field.toLowerCase(Locale.ROOT).contains("cache"));
        if (variable.isFresh() || isCache) {
            return;
        }
        if (changes.size() < MOST
                || changes.containsKey(variable)
                || variable.fields().size() < 2) {
            changes.merge(variable, isCertain, Boolean::logicalOr);
        } else if (isCertain) {
            changes.put(
                    AccessPath.of(variable.root())
                            .then(variable.fields().get(0))
                            .then(AccessPath.ANY),
                    true);
        }
    }

    boolean surelyChanges(Object root) {
        return changes.entrySet().stream()
                .anyMatch(change -> change.getValue() && change.getKey().root().equals(root));
    }

    void read(AccessPath path) {
        if (!path.isFresh()) {
            reads.add(new AccessPath(
                    path.root(),
                    path.fields().subList(0, Math.min(1, path.fields().size()))));
        }
    }

    void store(AccessPath variable, Set<AccessPath> values) {
        if (!values.isEmpty() && (stores.size() < MOST || stores.containsKey(variable))) {
            addAll(stores.computeIfAbsent(variable, unused -> new LinkedHashSet<>()), values);
        }
    }

    void callBack(AccessPath receiver, Set<String> names) {
        if (receiver.root() instanceof Integer && (callbacks.size() < MOST || callbacks.containsKey(receiver))) {
            callbacks.computeIfAbsent(receiver, unused -> new LinkedHashSet<>()).addAll(names);
        }
    }

    /** What a field of some objects can hold. */
    Set<AccessPath> load(Set<AccessPath> holders, String field) {
        Set<AccessPath> values = new LinkedHashSet<>();
        for (AccessPath holder : holders) {
            AccessPath variable = holder.then(field);
            addAll(values, holder.isFresh() ? Set.of() : Set.of(variable));
            addAll(values, stores.getOrDefault(variable, Set.of()));
        }
        return values;
    }

    static boolean addAll(Set<AccessPath> set, Set<AccessPath> more) {
        int before = set.size();
        for (AccessPath path : more) {
            if (set.size() < MOST_VALUES) {
                set.add(path);
            }
        }
        return set.size() > before;
    }

    /** Adds the effects of a call, and gives its result. */
    Set<AccessPath> include(MethodSummary callee, List<Set<AccessPath>> arguments) {
        Function<AccessPath, Set<AccessPath>> translate = path -> {
            Set<AccessPath> values = path.root() instanceof Integer position
                    ? position < arguments.size() ? arguments.get(position) : Set.of()
                    : Set.of(AccessPath.of(path.root()));
            for (String field : path.fields()) {
                values = load(values, field);
            }
            return values;
        };
        callee.stores.forEach((variable, values) -> {
            Set<AccessPath> stored = new LinkedHashSet<>();
            values.forEach(value -> addAll(stored, translate.apply(value)));
            translate.apply(variable.holder()).forEach(holder -> store(holder.then(variable.last()), stored));
        });
        callee.changes.forEach((variable, certain) -> {
            if (variable.fields().isEmpty()) {
                change(variable, certain);
            } else {
                translate.apply(variable.holder()).forEach(holder -> change(holder.then(variable.last()), certain));
            }
        });
        callee.reads.forEach(path -> translate.apply(path).forEach(this::readAll));
        callee.callbacks.forEach((path, names) -> translate.apply(path).forEach(receiver -> callBack(receiver, names)));
        Set<AccessPath> values = new LinkedHashSet<>();
        callee.result.forEach(path -> addAll(values, translate.apply(path)));
        return values;
    }

    /** Reads an object, or what one that the method made holds. */
    void readAll(AccessPath object) {
        read(object);
        if (object.isFresh()) {
            stores.forEach((variable, values) -> {
                if (variable.root().equals(object.root())) {
                    values.forEach(this::read);
                }
            });
        }
    }

    /** Forgets the objects that it makes and no caller can reach. */
    void dropUnreachable() {
        Set<Object> reachable = new HashSet<>();
        result.forEach(path -> reachable.add(path.root()));
        for (int size = -1; size < reachable.size(); ) {
            size = reachable.size();
            stores.forEach((variable, values) -> {
                if (!variable.isFresh() || reachable.contains(variable.root())) {
                    values.forEach(value -> reachable.add(value.root()));
                }
            });
        }
        stores.keySet().removeIf(variable -> variable.isFresh() && !reachable.contains(variable.root()));
    }
}
