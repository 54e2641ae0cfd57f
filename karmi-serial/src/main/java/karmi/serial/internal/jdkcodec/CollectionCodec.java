package karmi.serial.internal.jdkcodec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.PriorityBlockingQueue;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdk.PresortedFill;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** The JDK's everyday mutable collections and maps, through their public methods. A map's parts alternate. */
public class CollectionCodec extends CompositeCodec {
    /** How a collection finds its elements. */
    enum Order {
        /** By position or identity, so it can be filled at once. */
        POSITION,
        /** By {@code equals}, and mostly by hash. */
        HASH,
        /** By a comparator, which is the first part. */
        SORT
    }

    final Class<?> base;
    final Order order;

    /** The index of the first element among the parts. */
    final int first;

    private final int partsPerElement;

    /** Whether it is filled in the order sent and without comparing, as the JDK does. */
    private final boolean tree;

    CollectionCodec(Class<?> type, Class<?> base, Order order, int extraParts) {
        super(type, ValueTag.DESCRIBED, order == Order.SORT || base == LinkedHashMap.class ? 1 : 0);
        this.base = base;
        this.order = order;
        this.first = head + extraParts;
        this.partsPerElement = Map.class.isAssignableFrom(base) ? 2 : 1;
        this.tree = base == TreeMap.class || base == TreeSet.class;
    }

    public static @Nullable Codec of(Class<?> type) {
        if (type == HashMap.class) {
            return new HashMapCodec();
        }
        // Not in orderOf, since it lacks the constructor that a subclass would borrow.
        Order order = type.getName().equals("java.util.concurrent.PriorityBlockingQueue") ? Order.SORT : orderOf(type);
        return order == null ? null : new CollectionCodec(type, type, order, 0);
    }

    static @Nullable Order orderOf(Class<?> type) {
        return switch (type.getName()) {
            case "java.util.ArrayList",
                    "java.util.LinkedList",
                    "java.util.ArrayDeque",
                    "java.util.Vector",
                    "java.util.Stack",
                    "java.util.IdentityHashMap",
                    "java.util.concurrent.CopyOnWriteArrayList",
                    "java.util.concurrent.ConcurrentLinkedQueue",
                    "java.util.concurrent.ConcurrentLinkedDeque" -> Order.POSITION;
            case "java.util.HashMap",
                    "java.util.LinkedHashMap",
                    "java.util.HashSet",
                    "java.util.LinkedHashSet",
                    "java.util.Hashtable",
                    "java.util.concurrent.CopyOnWriteArraySet",
                    "java.util.concurrent.ConcurrentHashMap" -> Order.HASH;
            case "java.util.TreeMap",
                    "java.util.TreeSet",
                    "java.util.PriorityQueue",
                    "java.util.concurrent.ConcurrentSkipListMap" -> Order.SORT;
            default -> null;
        };
    }

    @Override
    public @Nullable Object[] split(Object value) {
        @Nullable Object[] parts = contents(value, first);
        if (value instanceof SortedMap<?, ?> map) {
            parts[0] = map.comparator();
        } else if (value instanceof SortedSet<?> set) {
            parts[0] = set.comparator();
        } else if (value instanceof PriorityQueue<?> queue) {
            parts[0] = queue.comparator();
        } else if (order == Order.SORT && value instanceof PriorityBlockingQueue<?> queue) {
            parts[0] = queue.comparator();
        } else if (value instanceof LinkedHashMap<?, ?> map) {
            parts[0] = isAccessOrdered(map);
        }
        return parts;
    }

    /** The elements, or keys and values, after that many free places. */
    static @Nullable Object[] contents(Object value, int free) {
        if (value instanceof HashMap<?, ?> map) {
            @Nullable Object[] parts = new Object[free + 2 * map.size()];
            int at = free;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts[at++] = entry.getKey();
                parts[at++] = entry.getValue();
            }
            return parts;
        }
        if (value instanceof Map<?, ?> map) {
            Object[] entries = map.entrySet().toArray();
            @Nullable Object[] parts = new Object[free + 2 * entries.length];
            for (int i = 0; i < entries.length; i++) {
                parts[free + 2 * i] = ((Map.Entry<?, ?>) entries[i]).getKey();
                parts[free + 2 * i + 1] = ((Map.Entry<?, ?>) entries[i]).getValue();
            }
            return parts;
        }
        Object[] elements = ((Collection<?>) value).toArray();
        if (free == 0) {
            return elements;
        }
        Object[] parts = new Object[free + elements.length];
        System.arraycopy(elements, 0, parts, free, elements.length);
        return parts;
    }

    /** No method tells the order, so an emptied clone is tried out. */
    @SuppressWarnings("NonApiType") // Only this class has the order, and clone.
    private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
        Map<@Nullable Object, @Nullable Object> probe = asMap(map.clone());
        probe.clear();
        probe.put(0, 0);
        probe.put(1, 1);
        probe.put(0, 0);
        return Objects.equals(probe.keySet().iterator().next(), 1);
    }

    @Override
    @SuppressWarnings("JdkObsolete") // The copy has the original's class.
    public Object create(PartialObject partial) throws ReflectiveOperationException {
        int size = (partial.parts.length - first) / partsPerElement;
        if (base == ArrayList.class) {
            return new ArrayList<>(size);
        } else if (base == HashMap.class) {
            return new HashMap<>(capacityFor(size));
        } else if (base == HashSet.class) {
            return new HashSet<>(capacityFor(size));
        } else if (base == LinkedHashSet.class) {
            return new LinkedHashSet<>(capacityFor(size));
        } else if (base == LinkedHashMap.class) {
            return new LinkedHashMap<>(capacityFor(size), 0.75f, part(partial, 0, Boolean.class));
        } else if (base == LinkedList.class) {
            return new LinkedList<>();
        } else if (base == TreeMap.class) {
            return new TreeMap<>((Comparator<?>) partial.parts[0]);
        } else if (order == Order.SORT && base == PriorityBlockingQueue.class) {
            return new PriorityBlockingQueue<>(Math.max(size, 1), (Comparator<?>) partial.parts[0]);
        }
        return order == Order.SORT
                ? base.getConstructor(Comparator.class).newInstance(partial.parts[0])
                : base.getConstructor().newInstance();
    }

    /** The table that the default constructor grows to, so that the usual map keeps its order of iteration. */
    static int capacityFor(int size) {
        return Math.max(16, (int) Math.ceil(size / 0.75));
    }

    @Override
    public @Nullable Object assemble(GraphAssembly assembly, PartialObject partial) {
        Object shell = super.assemble(assembly, partial);
        if (tree && shell != null && (partial.parts[0] != null || !areSimple(partial.parts, first, partsPerElement))) {
            assembly.deferredWork().addValidation(() -> PresortedFill.sortIfNeeded(shell), Integer.MAX_VALUE);
        }
        return shell;
    }

    @Override
    public void fill(Object shell, PartialObject partial) {
        if (partial.failedOnce) {
            clear(shell);
        }
        if (tree) {
            PresortedFill.fill(shell, Arrays.asList(partial.parts).subList(first, partial.parts.length));
        } else {
            addAll(shell, partial.parts, first);
        }
        partial.filledSize = sizeOf(shell);
        if (order == Order.SORT && partial.filledSize < (partial.parts.length - first) / partsPerElement) {
            throw new IllegalStateException("keys that were distinct compare as equal in the copy");
        }
    }

    private void addAll(Object shell, @Nullable Object[] parts, int from) {
        if (partsPerElement == 2) {
            Map<@Nullable Object, @Nullable Object> map = asMap(shell);
            for (int i = from; i < parts.length; i += 2) {
                map.put(parts[i], parts[i + 1]);
            }
        } else if (from == 0 && order == Order.POSITION) {
            asCollection(shell).addAll(Arrays.asList(parts));
        } else {
            Collection<@Nullable Object> collection = asCollection(shell);
            for (int i = from; i < parts.length; i++) {
                collection.add(parts[i]);
            }
        }
    }

    @Override
    public boolean comparesParts(@Nullable Object[] parts) {
        if (order == Order.POSITION || tree) {
            return false;
        }
        return (order == Order.SORT && parts.length > first && parts[0] != null)
                || !areSimple(parts, first, partsPerElement);
    }

    /** Whether the keys are complete as soon as they exist. */
    static boolean areSimple(@Nullable Object[] parts, int from, int step) {
        for (int i = from; i < parts.length; i += step) {
            Object key = parts[i];
            if (!(key instanceof String || key instanceof Integer || key instanceof Long || key instanceof Enum<?>)
                    && !(key == null || key instanceof Character || key instanceof Double)) {
                return false;
            }
        }
        return true;
    }

    /** Works on the present contents, since a hook may have changed them. */
    @Override
    public boolean repair(PartialObject partial) {
        Object shell = partial.shell;
        if (shell == null || order == Order.POSITION || tree) {
            return false;
        }
        int size = sizeOf(shell);
        if (size == partial.filledSize && size < (partial.parts.length - first) / partsPerElement) {
            // Keys that were incomplete looked equal.
            clear(shell);
            fill(shell, partial);
            return partial.filledSize != size;
        }
        @Nullable Object[] present = contents(shell, 0);
        boolean heap = shell instanceof Queue<?>;
        if (!heap && isSearchable(shell, present, partsPerElement)) {
            return false;
        }
        clear(shell);
        addAll(shell, present, 0);
        return !heap;
    }

    static boolean isSearchable(Object collection, @Nullable Object[] contents, int step) {
        for (int i = 0; i < contents.length; i += step) {
            if (!(step == 2
                    ? asMap(collection).containsKey(contents[i])
                    : asCollection(collection).contains(contents[i]))) {
                return false;
            }
        }
        return true;
    }

    private int sizeOf(Object shell) {
        return partsPerElement == 2 ? asMap(shell).size() : asCollection(shell).size();
    }

    private void clear(Object shell) {
        if (partsPerElement == 2) {
            asMap(shell).clear();
        } else {
            asCollection(shell).clear();
        }
    }

    @SuppressWarnings("unchecked") // Element types are erased.
    private static Map<@Nullable Object, @Nullable Object> asMap(Object map) {
        return (Map<@Nullable Object, @Nullable Object>) map;
    }

    @SuppressWarnings("unchecked") // Element types are erased.
    private static Collection<@Nullable Object> asCollection(Object collection) {
        return (Collection<@Nullable Object>) collection;
    }

    @Override
    public @Nullable Class<?> arrayType() {
        return switch (base.getSimpleName()) {
            case "HashMap", "LinkedHashMap", "HashSet", "LinkedHashSet", "Hashtable" -> Map.Entry[].class;
            case "ArrayList",
                    "ArrayDeque",
                    "Vector",
                    "Stack",
                    "IdentityHashMap",
                    "PriorityQueue",
                    "PriorityBlockingQueue",
                    "CopyOnWriteArrayList",
                    "CopyOnWriteArraySet" -> Object[].class;
            default -> null;
        };
    }

    @Override
    public int arrayLength(int count) {
        return Math.max(0, count - first) / partsPerElement;
    }

    @Override
    public boolean isPrimitivePart(int index) {
        return index == 0 && base == LinkedHashMap.class;
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        if (order == Order.SORT) {
            finder.child(".comparator()", split(value)[0]);
        }
        if (value instanceof Map<?, ?> map) {
            listEntries(map, finder);
        } else {
            finder.elements(contents(value, 0), 0);
        }
    }

    static void listEntries(Map<?, ?> map, ObjectPathFinder finder) {
        Object[] parts = contents(map, 0);
        for (int i = 0; i < parts.length; i += 2) {
            finder.child(".keySet()[" + i / 2 + "]", parts[i]);
            // The toString of any other key would be the program's code.
            String label = parts[i] instanceof String text
                    ? "[\"" + text + "\"]"
                    : areSimple(parts, i, parts.length) ? "[" + parts[i] + "]" : ".values()[" + i / 2 + "]";
            finder.child(label, parts[i + 1]);
        }
    }
}
