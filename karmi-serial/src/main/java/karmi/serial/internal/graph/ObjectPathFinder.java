package karmi.serial.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.UncopyableException;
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
    private static String find(Object root, Object target, CodecTable codecs) {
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

    public void fields(List<SerialLevel> levels, Object holder) {
        for (SerialLevel level : levels) {
            for (SerialField field : level.fields) {
                child("." + field.name, field.get(holder));
            }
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

    /** Gives a failure from inside a traversal its root, and its path if the culprit is known. */
    public static RuntimeException atRoot(Throwable thrown, int rootIndex, @Nullable Object root, CodecTable codecs) {
        if (thrown instanceof UncopyableException refusal) {
            String path = root == null ? "" : find(root, refusal.culprit, codecs);
            return new CopyException(refusal.kind, rootIndex, path, refusal.problem, refusal.getCause());
        }
        if (thrown instanceof CopyException failure) {
            return failure.rootIndex() >= 0
                    ? failure
                    : new CopyException(
                            failure.kind(), rootIndex, null, String.valueOf(failure.getMessage()), failure.getCause());
        }
        if (thrown instanceof ClassCastException || thrown instanceof ArrayStoreException) {
            String problem = "A copied value does not fit the field or array that holds it: " + thrown;
            return new CopyException(Kind.UNCOPYABLE, rootIndex, null, problem, thrown);
        }
        if (thrown instanceof LinkageError) {
            String problem = "A class of the copied value cannot be loaded or initialized: " + thrown;
            return new CopyException(Kind.MISSING_CLASS, rootIndex, null, problem, thrown);
        }
        return (RuntimeException) thrown;
    }
}
