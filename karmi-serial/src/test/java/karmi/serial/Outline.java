package karmi.serial;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A {@link RandomGraph} as text, which is equal for two graphs if their classes, values and sharing are. */
final class Outline {
    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Deque<Object> queue = new ArrayDeque<>();

    /** How often the graph has been through the hook that adds a node's id to one of its fields. */
    private final int passes;

    private Outline(int passes) {
        this.passes = passes;
    }

    static String of(Object root, int passes) {
        Outline outline = new Outline(passes);
        outline.add(root);
        while (!outline.queue.isEmpty()) {
            outline.expand(outline.queue.remove());
        }
        return outline.text.toString();
    }

    private void add(Object... values) {
        for (Object value : values) {
            if (value == null
                    || value instanceof Comparable<?>
                    || value instanceof Class<?>
                    || (value instanceof Collection<?> c
                            && c.isEmpty()
                            && c.getClass().getName().contains("Immutable"))) {
                text.append(value == null ? "null" : value.getClass().getSimpleName() + ":" + value);
            } else {
                if (numbers.putIfAbsent(value, numbers.size()) == null) {
                    queue.add(value);
                }
                text.append('#').append(numbers.get(value));
            }
            text.append(' ');
        }
    }

    private void expand(Object value) {
        text.append('\n').append(value.getClass().getName()).append(' ');
        if (value instanceof RandomGraph.Node node) {
            add(node.id, node.flag, node.tiny, node.small, node.letter, node.single, node.real, node.text);
            add(node.left, node.right);
            if (node instanceof RandomGraph.Hooked hooked) {
                add(node.large - (long) passes * node.id, hooked.extra);
            } else {
                add(node.large);
            }
        } else if (value instanceof RandomGraph.Pair pair) {
            add(pair.first(), pair.number(), pair.label(), pair.second());
        } else if (value instanceof RandomGraph.Failure failure) {
            add(failure.getMessage(), failure.detail);
        } else if (value instanceof Object[] array) {
            add(array);
        } else if (value instanceof long[] array) {
            add(Arrays.toString(array));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> add(key, entry, map.containsKey(key)));
        } else if (value instanceof Set<?> set) {
            List<Object> keys = new ArrayList<>(set);
            if (!(set instanceof LinkedHashSet<?>)) {
                keys.sort(Comparator.comparingInt(Object::hashCode));
            }
            keys.forEach(key -> add(key, set.contains(key)));
        } else if (value instanceof Collection<?> collection) {
            add(collection.toArray());
        } else {
            add(value.toString());
        }
    }
}
