package jp.internal.inspect;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.stream.Collectors;
import karmi.reference.spi.cache.CollectionContents;
import org.jspecify.annotations.Nullable;

/** The JDK's maps and sets among some parts. A copy fills them anew, which can change their order and what a lookup finds. */
final class KeyedCollections {
    private final List<Object> collections;

    /** One that is left out, since trying it out would run the program's code. */
    final @Nullable Object untried;

    KeyedCollections(ObjectParts parts) {
        Map<Boolean, List<Object>> runsProgram = parts.all.stream()
                .filter(part -> (part instanceof Map<?, ?> || part instanceof Set<?>)
                        && PartClass.of(part.getClass()).hasJdkState)
                .collect(Collectors.partitioningBy(CollectionContents::iterationRunsProgram));
        collections = runsProgram.getOrDefault(false, List.of());
        untried = runsProgram.getOrDefault(true, List.of()).stream().findFirst().orElse(null);
    }

    private static Set<?> keysOf(Object collection) {
        return collection instanceof Map<?, ?> map ? map.keySet() : (Set<?>) collection;
    }

    private static boolean isHashed(Object collection) {
        return !(collection instanceof SortedMap<?, ?>
                || collection instanceof SortedSet<?>
                || collection instanceof LinkedHashMap<?, ?>
                || collection instanceof LinkedHashSet<?>
                || collection instanceof EnumMap<?, ?>
                || collection instanceof EnumSet<?>);
    }

    /** Only for a private copy, which it may change. No method tells the order of a map behind a wrapper, so it is tried out. */
    boolean anyReordersOnLookup() {
        for (Object collection : collections) {
            if (collection instanceof Map<?, ?> map && map.size() > 1) {
                Object first = map.keySet().iterator().next();
                Object unused = map.get(first);
                if (!Objects.equals(map.keySet().iterator().next(), first)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A key that has changed since it was added is lost to lookups, or equals another. In a copy it would be found, or be gone. */
    boolean hasChangedKey() {
        for (Object collection : collections) {
            Set<?> keys = keysOf(collection);
            if (!(collection instanceof IdentityHashMap<?, ?>)
                    && keys.stream()
                            .anyMatch(key ->
                                    key != null && !StaticVariable.isValue(key.getClass()) && !(key instanceof Enum<?>))
                    && (!keys.stream().allMatch(keys::contains) || distinct(keys) < keys.size())) {
                return true;
            }
        }
        return false;
    }

    private static int distinct(Set<?> keys) {
        return keys instanceof SortedSet<?> ? keys.size() : new HashSet<>(keys).size();
    }

    boolean isEmpty() {
        return collections.isEmpty();
    }

    /** Whether those of a local copy, and so of any node's, give their keys in the same order. */
    boolean haveOrderOf(KeyedCollections copy) {
        List<List<?>> orders = orders();
        return orders != null && orders.equals(copy.orders());
    }

    /** Null if an order depends on the JVM, as that of {@code Set.of} does, or of keys that are hashed by identity. */
    private @Nullable List<List<?>> orders() {
        List<List<?>> orders = new ArrayList<>();
        for (Object collection : collections) {
            Set<?> keys = keysOf(collection);
            if (isHashed(collection)
                    && keys.size() > 1
                    && !keys.spliterator().hasCharacteristics(Spliterator.ORDERED)) {
                if (collection instanceof IdentityHashMap<?, ?>
                        || collection.getClass().getName().startsWith("java.util.ImmutableCollections")
                        || new ObjectParts(keys.toArray())
                                .classes.stream()
                                        .anyMatch(type -> type == Class.class || Enum.class.isAssignableFrom(type))) {
                    return null;
                }
                orders.add(new ArrayList<>(keys));
            }
        }
        return orders;
    }
}
