package karmi.serial.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import karmi.serial.internal.codec.CodecSelector;
import org.jspecify.annotations.Nullable;

/** Finds the shortest path from a root to an object, for an error message. It runs none of the program's hooks. */
public final class ObjectPathFinder {
    private static final int STEPS_AT_EACH_END = 12;

    private record Step(@Nullable Step previous, String label, Object value) {}

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Step> queue = new ArrayDeque<>();
    private @Nullable Step current;

    private ObjectPathFinder() {}

    /** Gives {@code ...} if only a hook knows the way. */
    public static String find(Object root, Object target, CodecSelector codecs) {
        ObjectPathFinder finder = new ObjectPathFinder();
        finder.child("", root);
        for (Step step = finder.queue.poll(); step != null; step = finder.queue.poll()) {
            if (step.value == target) {
                return render(step);
            }
            finder.current = step;
            try {
                codecs.get(step.value.getClass()).listChildren(step.value, finder);
            } catch (RuntimeException | LinkageError e) {
                // The failure being reported matters more than a second one elsewhere in the graph.
            }
        }
        return "...";
    }

    /** Codecs report each value that an object holds, with a label such as {@code .name} or {@code [3]}. */
    public void child(String label, @Nullable Object value) {
        if (value != null && !(value instanceof String) && seen.add(value)) {
            queue.add(new Step(current, label, value));
        }
    }

    public void elements(@Nullable Object[] values, int from) {
        for (int i = from; i < values.length; i++) {
            child("[" + (i - from) + "]", values[i]);
        }
    }

    private static String render(Step end) {
        List<String> labels = new ArrayList<>();
        for (Step step = end; step != null; step = step.previous) {
            labels.add(step.label);
        }
        Collections.reverse(labels);
        int skipped = labels.size() - 2 * STEPS_AT_EACH_END;
        if (skipped > 1) {
            labels.subList(STEPS_AT_EACH_END, STEPS_AT_EACH_END + skipped).clear();
            labels.add(STEPS_AT_EACH_END, ".(" + skipped + " more)");
        }
        return String.join("", labels);
    }
}
