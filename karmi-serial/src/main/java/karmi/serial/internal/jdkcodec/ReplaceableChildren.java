package karmi.serial.internal.jdkcodec;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import org.jspecify.annotations.Nullable;

/**
 * Finds the children of an object that can be seen from outside and that the JDK would replace before it shows them. It
 * may find too many, since a {@link JdkSerialImage} sends only what the JDK writes.
 */
final class ReplaceableChildren {
    private final Object parent;
    private final List<Object> found = new ArrayList<>();

    private ReplaceableChildren(Object parent) {
        this.parent = parent;
    }

    /** Gives a new list, which the caller may change. */
    static List<Object> of(Object parent, List<SerialLevel> levels) {
        ReplaceableChildren children = new ReplaceableChildren(parent);
        for (SerialLevel level : levels) {
            for (SerialField field : level.fields) {
                children.consider(field.get(parent));
            }
        }
        try {
            children.considerContents();
        } catch (RuntimeException e) {
            // A subclass may refuse to show its contents. The JDK does not ask it, and can still write them.
        }
        return children.found;
    }

    private void considerContents() {
        String name = parent.getClass().getName();
        // The elements of a wrapper are the children of what it wraps.
        boolean wrapper = name.startsWith("java.util.") && name.contains("$") && !name.contains("Singleton");
        if (parent instanceof Map.Entry<?, ?> entry) {
            consider(entry.getKey());
            consider(entry.getValue());
        } else if (parent instanceof AtomicReference<?> reference) {
            consider(reference.get());
        } else if (parent instanceof Throwable thrown) {
            consider(thrown.getCause());
        } else if (parent instanceof List<?> copies && name.equals(JdkSerialImage.COPIES_LIST) && !copies.isEmpty()) {
            consider(copies.get(0));
        } else if (!wrapper && parent instanceof Collection<?> collection) {
            considerAll(collection);
        } else if (!wrapper && parent instanceof Map<?, ?> map) {
            considerAll(map.keySet());
            considerAll(map.values());
        }
    }

    private void considerAll(Collection<?> children) {
        for (Object child : children.toArray()) {
            consider(child);
        }
    }

    private void consider(@Nullable Object child) {
        if (child != null && child != parent && ClassTraits.isReplaceable(child)) {
            found.add(child);
        }
    }
}
