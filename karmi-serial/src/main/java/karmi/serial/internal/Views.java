package karmi.serial.internal;

import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The views that {@code java.util} hands out, such as {@code keySet()}. A copy is a snapshot of the contents. */
final class Views {
    private Views() {}

    static boolean isView(Class<?> type) {
        String name = type.getPackageName();
        return (name.equals("java.util") || name.equals("java.util.concurrent"))
                && !Modifier.isPublic(type.getModifiers())
                && (Collection.class.isAssignableFrom(type)
                        || Map.class.isAssignableFrom(type)
                        || Map.Entry.class.isAssignableFrom(type));
    }

    @SuppressWarnings("JdkObsolete") // A deque that is also a list and takes nulls.
    static Object snapshot(Object view) {
        String name = view.getClass().getName();
        if (view instanceof Map.Entry<?, ?> entry) {
            return new AbstractMap.SimpleEntry<>(entry);
        }
        if (view instanceof Map<?, ?> map) {
            return map instanceof SortedMap<?, ?> sorted ? new TreeMap<>(sorted) : new LinkedHashMap<>(map);
        }
        if (view instanceof SortedSet<?> sorted) {
            return new TreeSet<>(sorted);
        }
        // Some iterators reuse one entry, but toArray never does.
        List<@Nullable Object> elements = new ArrayList<>(Arrays.asList(((Collection<?>) view).toArray()));
        if (name.equals("java.util.IdentityHashMap$KeySet")) {
            Set<@Nullable Object> keys = Collections.newSetFromMap(new IdentityHashMap<>());
            keys.addAll(elements);
            return keys;
        }
        if (view instanceof Set<?>) {
            return new LinkedHashSet<>(elements);
        }
        if (view instanceof Deque<?>) {
            return new LinkedList<>(elements);
        }
        return name.startsWith("java.util.ImmutableCollections") ? Collections.unmodifiableList(elements) : elements;
    }
}
