package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import karmi.serial.spi.FieldWrites;
import org.jspecify.annotations.Nullable;

/**
 * The everyday collections, as a header and their elements. They can be made before their elements, and filled once those can be
 * hashed. A hash table keeps its capacity, since the order of a sum over it depends on that.
 */
@SuppressWarnings({"unchecked", "JdkObsolete", "NullAway"}) // Each gets back what it held, null too.
final class SavedCollections {
    /** The capacity, the load factor, whether the order is that of access, and the comparator. */
    static final int HEADER = 4;

    private static final Set<Class<?>> LISTS = Set.of(ArrayList.class, LinkedList.class, ArrayDeque.class);
    private static final Set<Class<?>> KEYED = Set.of(
            HashMap.class,
            LinkedHashMap.class,
            ConcurrentHashMap.class,
            Hashtable.class,
            TreeMap.class,
            HashSet.class,
            LinkedHashSet.class,
            TreeSet.class,
            PriorityQueue.class);

    private static final Field TABLE = SavedFields.field(HashMap.class, "table");
    private static final Field THRESHOLD = SavedFields.field(HashMap.class, "threshold");
    private static final Field LOAD_FACTOR = SavedFields.field(HashMap.class, "loadFactor");
    private static final Field ACCESS_ORDER = SavedFields.field(LinkedHashMap.class, "accessOrder");
    private static final Field MAP_OF_SET = SavedFields.field(HashSet.class, "map");
    private static final Field CONCURRENT_TABLE = SavedFields.field(ConcurrentHashMap.class, "table");

    private SavedCollections() {}

    static boolean has(Class<?> type) {
        return LISTS.contains(type) || isKeyed(type);
    }

    /** Whether filling it runs code of its elements. */
    static boolean isKeyed(Class<?> type) {
        return KEYED.contains(type);
    }

    static @Nullable Object[] split(Object collection) throws IllegalAccessException {
        List<Object> values = new ArrayList<>(List.of(0, 0.75f, false));
        Object map = collection instanceof HashSet ? MAP_OF_SET.get(collection) : collection;
        if (map instanceof HashMap) {
            // Until the first put, the threshold is the capacity.
            values.set(0, TABLE.get(map) == null ? THRESHOLD.get(map) : (Object) Array.getLength(TABLE.get(map)));
            values.set(1, LOAD_FACTOR.get(map));
            values.set(2, map instanceof LinkedHashMap && ACCESS_ORDER.getBoolean(map));
        } else if (map instanceof ConcurrentHashMap && CONCURRENT_TABLE.get(map) instanceof Object[] table) {
            values.set(0, table.length);
        } else if (map instanceof Hashtable) {
            values.set(
                    0,
                    Array.getLength(SavedFields.field(Hashtable.class, "table").get(map)));
            values.set(1, SavedFields.field(Hashtable.class, "loadFactor").get(map));
        }
        if (collection instanceof SortedMap<?, ?> sorted) {
            values.add(sorted.comparator());
        } else if (collection instanceof SortedSet<?> sorted) {
            values.add(sorted.comparator());
        } else {
            values.add(collection instanceof PriorityQueue<?> queue ? queue.comparator() : null);
        }
        if (collection instanceof Map<?, ?> entries) {
            entries.forEach((key, value) -> {
                values.add(key);
                values.add(value);
            });
        } else {
            values.addAll((Collection<?>) collection);
        }
        return values.toArray();
    }

    static Object create(Class<?> type, @Nullable Object[] values) throws ReflectiveOperationException {
        int capacity = (Integer) requireNonNull(values[0]);
        float loadFactor = (Float) requireNonNull(values[1]);
        if (capacity > 0 && type == ConcurrentHashMap.class) {
            return new ConcurrentHashMap<>(capacity - 1, 1);
        } else if (type == LinkedHashMap.class) {
            return new LinkedHashMap<>(capacity > 0 ? capacity : 16, loadFactor, (Boolean) values[2]);
        }
        return capacity > 0
                ? type.getConstructor(int.class, float.class).newInstance(capacity, loadFactor)
                : type.getConstructor().newInstance();
    }

    /** Replaces what it holds. */
    static void fill(Object collection, @Nullable Object[] values) throws IllegalAccessException {
        Object comparator = values[HEADER - 1];
        if (comparator != null) {
            Object sorted = collection instanceof TreeSet
                    ? SavedFields.field(TreeSet.class, "m").get(collection)
                    : collection;
            FieldWrites.set(SavedFields.field(sorted.getClass(), "comparator"), sorted, comparator);
        }
        if (collection instanceof Hashtable<?, ?> table) {
            table.clear();
            // It puts a key in front of those in the same bucket.
            for (int i = values.length - 2; i >= HEADER; i -= 2) {
                ((Map<Object, Object>) table).put(values[i], values[i + 1]);
            }
        } else if (collection instanceof Map<?, ?> map) {
            map.clear();
            for (int i = HEADER; i < values.length; i += 2) {
                ((Map<Object, Object>) map).put(values[i], values[i + 1]);
            }
        } else {
            ((Collection<?>) collection).clear();
            for (int i = HEADER; i < values.length; i++) {
                ((Collection<Object>) collection).add(values[i]);
            }
        }
    }

    /** Whether it finds each of its keys, which it may not if they were incomplete when it was filled. */
    static boolean isSound(Object collection, @Nullable Object[] values) {
        int step = collection instanceof Map ? 2 : 1;
        Collection<?> keys = collection instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) collection;
        boolean sound = keys instanceof Set && keys.size() == (values.length - HEADER) / step;
        for (int i = HEADER; sound && i < values.length; i += step) {
            sound = keys.contains(values[i]);
        }
        return sound;
    }
}
