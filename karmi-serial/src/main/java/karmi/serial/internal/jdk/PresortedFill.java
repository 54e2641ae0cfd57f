package karmi.serial.internal.jdk;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Fills a {@code TreeSet} or {@code TreeMap} without comparing, so that it gets all its elements in the sender's order
 * even if the comparator reads state that has not arrived. An empty tree does that when it is given a sorted collection
 * with its own comparator. The subclasses here pose as one, and answer only what the tree asks.
 */
public final class PresortedFill {
    private PresortedFill() {}

    /** A map's parts alternate. */
    @SuppressWarnings("unchecked") // Element types are erased.
    public static void fill(Object tree, List<@Nullable Object> parts) {
        if (tree instanceof SortedSet<?>) {
            SortedSet<@Nullable Object> set = (SortedSet<@Nullable Object>) tree;
            set.addAll(new Elements(set.comparator(), parts));
        } else if (parts.size() % 2 == 0) {
            SortedMap<@Nullable Object, @Nullable Object> map = (SortedMap<@Nullable Object, @Nullable Object>) tree;
            map.putAll(new Entries(map.comparator(), parts));
        } else {
            throw new IllegalArgumentException("a key has no value");
        }
    }

    /**
     * For a finished graph, whose keys may have another order than their originals, as by identity hash. The tree stays
     * as it was sent if its comparator fails here, or would merge keys.
     */
    @SuppressWarnings("unchecked") // Element types are erased.
    public static void sortIfNeeded(Object tree) {
        SortedSet<Object> keys =
                tree instanceof TreeMap<?, ?> ? ((TreeMap<Object, ?>) tree).navigableKeySet() : (TreeSet<Object>) tree;
        TreeMap<Object, @Nullable Object> sorted = new TreeMap<>(keys.comparator());
        try {
            if (isAscending(keys)) {
                return;
            } else if (tree instanceof Map<?, ?> map) {
                map.forEach(sorted::put);
            } else {
                keys.forEach(key -> sorted.put(key, null));
            }
        } catch (RuntimeException e) {
            return;
        }
        if (sorted.size() == keys.size()) {
            keys.clear();
            if (tree instanceof Map<?, ?>) {
                ((Map<Object, @Nullable Object>) tree).putAll(sorted);
            } else {
                keys.addAll(sorted.navigableKeySet());
            }
        }
    }

    @SuppressWarnings("unchecked") // Without a comparator, a tree's keys are comparable.
    private static boolean isAscending(SortedSet<Object> keys) {
        Comparator<? super Object> order = keys.comparator();
        Object[] all = keys.toArray();
        for (int i = 1; i < all.length; i++) {
            Object left = all[i - 1];
            if ((order != null ? order.compare(left, all[i]) : ((Comparable<Object>) left).compareTo(all[i])) > 0) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("serial") // Never leaves fill.
    private static final class Elements extends TreeSet<@Nullable Object> {
        private final List<@Nullable Object> parts;

        Elements(@Nullable Comparator<? super @Nullable Object> comparator, List<@Nullable Object> parts) {
            super(comparator);
            this.parts = parts;
        }

        @Override
        public int size() {
            return parts.size();
        }

        @Override
        public Iterator<@Nullable Object> iterator() {
            return parts.iterator();
        }
    }

    @SuppressWarnings("serial") // Never leaves fill.
    private static final class Entries extends TreeMap<@Nullable Object, @Nullable Object> {
        private final List<@Nullable Object> parts;

        Entries(@Nullable Comparator<? super @Nullable Object> comparator, List<@Nullable Object> parts) {
            super(comparator);
            this.parts = parts;
        }

        @Override
        public int size() {
            return parts.size() / 2;
        }

        @Override
        public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public int size() {
                    return Entries.this.size();
                }

                @Override
                public Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
                    Iterator<@Nullable Object> rest = parts.iterator();
                    return new Iterator<>() {
                        @Override
                        public boolean hasNext() {
                            return rest.hasNext();
                        }

                        @Override
                        public Map.Entry<@Nullable Object, @Nullable Object> next() {
                            return new AbstractMap.SimpleEntry<>(rest.next(), rest.next());
                        }
                    };
                }
            };
        }
    }
}
