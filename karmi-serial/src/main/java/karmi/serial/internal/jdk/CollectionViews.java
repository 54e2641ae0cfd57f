package karmi.serial.internal.jdk;

import java.io.Serializable;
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
import karmi.serial.spi.ArraySharing;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/** The views that {@code java.util} hands out, such as {@code keySet()}. A copy is a snapshot of the contents. */
public final class CollectionViews {
    private static final String REVERSED = "java.util.ReverseOrderListView";

    private CollectionViews() {}

    public static boolean isView(Class<?> type) {
        String name = type.getPackageName();
        return (name.equals("java.util") || name.equals("java.util.concurrent"))
                && !Modifier.isPublic(type.getModifiers())
                && (Collection.class.isAssignableFrom(type)
                        || Map.class.isAssignableFrom(type)
                        || Map.Entry.class.isAssignableFrom(type));
    }

    @SuppressWarnings("JdkObsolete") // A deque that is also a list and takes nulls.
    public static Object snapshot(Object view) {
        String name = view.getClass().getName();
        if (view instanceof Map.Entry<?, ?> entry) {
            return name.endsWith("$UnmodifiableEntry")
                    ? new AbstractMap.SimpleImmutableEntry<>(entry)
                    : new AbstractMap.SimpleEntry<>(entry);
        }
        if (view instanceof Map<?, ?> map) {
            return map instanceof SortedMap<?, ?> sorted ? new TreeMap<>(sorted) : new LinkedHashMap<>(map);
        }
        if (view instanceof SortedSet<?> sorted) {
            return new TreeSet<>(sorted);
        }
        Object ofSharedArray = ArraySharing.isInUse() ? viewOfSharedArray(view) : null;
        if (ofSharedArray != null) {
            return ofSharedArray;
        }
        // Some iterators reuse one entry, but toArray never does.
        List<@Nullable Object> elements = new ArrayList<>(Arrays.asList(((Collection<?>) view).toArray()));
        if (name.equals("java.util.IdentityHashMap$KeySet")) {
            Set<@Nullable Object> keys = Collections.newSetFromMap(new IdentityHashMap<>());
            keys.addAll(elements);
            return keys;
        }
        if (name.equals("java.util.IdentityHashMap$EntrySet")) {
            IdentityHashMap<@Nullable Object, @Nullable Object> map = new IdentityHashMap<>();
            for (Object element : (Set<?>) view) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
                map.put(entry.getKey(), entry.getValue());
            }
            return new EntriesOf(map);
        }
        boolean unmodifiable = isUnmodifiable((Collection<?>) view, name);
        if (view instanceof Set<?>) {
            Set<@Nullable Object> set = new LinkedHashSet<>(elements);
            if (set.size() < elements.size()) {
                throw new IllegalStateException("the view holds elements that are equal, so a set would lose some");
            }
            return unmodifiable ? Collections.unmodifiableSet(set) : set;
        }
        if (view instanceof Deque<?>) {
            return new LinkedList<>(elements);
        }
        return unmodifiable ? Collections.unmodifiableList(elements) : elements;
    }

    /** A snapshot would cut a part or a reversal of {@code Arrays.asList} off from an array that passes by reference. */
    private static @Nullable Object viewOfSharedArray(Object view) {
        try {
            if (!(view instanceof List<?> list && backingOf(view) instanceof List<?> backing)) {
                return null;
            }
            Object innermost = backing;
            for (Object next = backing; next != null; next = backingOf(next)) {
                innermost = next;
            }
            if (!ArraySharing.isShared(innermost)) {
                return null;
            }
            if (view.getClass().getName().startsWith(REVERSED)) {
                return new ReversalOf(backing);
            }
            return JdkAccess.read(view, "offset") instanceof Integer from
                    ? new RangeOf(backing, from, from + list.size())
                    : null;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the list behind the view is out of reach", e);
        }
    }

    /** The list or array that one of the JDK's lists stands for, or null. */
    private static @Nullable Object backingOf(Object list) throws ReflectiveOperationException {
        String name = list.getClass().getName();
        if (name.matches("java\\.util\\.Collections\\$(Unmodifiable|Synchronized|Checked)\\w*List")) {
            return JdkAccess.read(list, "list");
        }
        return switch (name) {
            case "java.util.Arrays$ArrayList" -> JdkAccess.read(list, "a");
            case "java.util.AbstractList$RandomAccessSubList" -> JdkAccess.read(list, "root");
            default -> name.startsWith(REVERSED) ? JdkAccess.read(list, "base") : null;
        };
    }

    /** Arrives as a view of the list's copy. Lists can be reversed from Java 21 on. */
    private record ReversalOf(List<?> list) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() {
            try {
                return List.class.getMethod("reversed").invoke(list);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("this JDK cannot reverse a list", e);
            }
        }
    }

    /** Arrives as a view of the list's copy. */
    private record RangeOf(List<?> list, int from, int to) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() {
            return list.subList(from, to);
        }
    }

    /** Where one class serves both kinds, a change is tried that a modifiable view refuses or that changes nothing. */
    private static boolean isUnmodifiable(Collection<?> view, String name) {
        try {
            if (name.startsWith("java.util.AbstractMap$")) {
                view.iterator().remove();
            } else if (name.startsWith(REVERSED)) {
                view.addAll(List.of());
            }
        } catch (RuntimeException e) {
            return e instanceof UnsupportedOperationException;
        }
        return name.startsWith("java.util.ImmutableCollections");
    }

    /** Arrives as the entries of a map, where no set of their own would find them in the same way. */
    private record EntriesOf(Map<?, ?> map) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() {
            return map.entrySet();
        }
    }
}
