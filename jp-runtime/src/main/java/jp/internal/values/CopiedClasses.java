package jp.internal.values;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The classes whose objects this node has copied, sent or received. All that enters a remote object is copied, so whatever it has
 * been given behind an interface is of one of these.
 */
public final class CopiedClasses {
    private static final Set<Class<?>> ALL = ConcurrentHashMap.newKeySet();

    private CopiedClasses() {}

    public static void add(Class<?> type) {
        if (!ALL.contains(type)) {
            ALL.add(type);
        }
    }

    public static List<Class<?>> subtypesOf(Collection<Class<?>> types) {
        return ALL.stream()
                .filter(copied -> types.stream().anyMatch(type -> type.isAssignableFrom(copied)))
                .toList();
    }
}
