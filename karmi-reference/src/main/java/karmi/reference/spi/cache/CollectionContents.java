package karmi.reference.spi.cache;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import karmi.serial.spi.JdkAccess;

/**
 * Finds what a collection holds where iterating it would run the program's code, which may change it, as in a list that moves
 * each element that is read to its front. Such code can be in a subclass of a JDK collection, or behind one of the JDK's wrappers.
 */
public final class CollectionContents {
    /** What the JDK's iterators, views and {@code forEach} call on their collection. */
    private static final Set<String> ITERATING = Set.of(
            "iterator",
            "listIterator",
            "spliterator",
            "stream",
            "forEach",
            "toArray",
            "size",
            "get",
            "contains",
            "containsKey",
            "keySet",
            "navigableKeySet",
            "values",
            "entrySet",
            "comparator");

    private static final ClassValue<Boolean> OVERRIDES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            for (Class<?> level = type; level.getClassLoader() != null; level = level.getSuperclass()) {
                for (Method method : level.getDeclaredMethods()) {
                    if (ITERATING.contains(method.getName())) {
                        return true;
                    }
                }
            }
            return false;
        }
    };

    private static final ClassValue<List<Field>> JDK_FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                for (Field field : level.getClassLoader() == null ? level.getDeclaredFields() : new Field[0]) {
                    if (!Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()) {
                        fields.add(JdkAccess.open(field));
                    }
                }
            }
            return fields;
        }
    };

    private CollectionContents() {}

    /** Whether this is a collection or map whose iteration would run the program's code. */
    public static boolean iterationRunsProgram(Object value) {
        List<Object> chain = new ArrayList<>(List.of(value));
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < chain.size(); i++) {
            Object next = chain.get(i);
            if ((next instanceof Collection<?> || next instanceof Map<?, ?>) && seen.add(next)) {
                if (OVERRIDES.get(next.getClass())) {
                    return true;
                }
                if (isJdkInternal(next.getClass())) {
                    chain.addAll(fieldsOf(next));
                }
            }
        }
        return false;
    }

    /** What the JDK's fields of such a collection lead to, past its own nodes and views. */
    public static List<Object> byFields(Object collection) {
        List<Object> found = new ArrayList<>();
        List<Object> due = fieldsOf(collection);
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        while (!due.isEmpty()) {
            Object next = due.remove(due.size() - 1);
            if (!isJdkInternal(next.getClass())) {
                found.add(next);
            } else if (seen.add(next)) {
                due.addAll(fieldsOf(next));
            }
        }
        return found;
    }

    /** The JDK's wrappers, views and nodes are nested classes. */
    private static boolean isJdkInternal(Class<?> type) {
        return type.getClassLoader() == null && type.getName().contains("$") && !Enum.class.isAssignableFrom(type);
    }

    private static List<Object> fieldsOf(Object holder) {
        List<Object> values = new ArrayList<>();
        try {
            for (Field field : JDK_FIELDS.get(holder.getClass())) {
                values.add(field.get(holder));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        if (holder instanceof Object[] nodes) {
            Collections.addAll(values, nodes);
        }
        values.removeIf(Objects::isNull);
        return values;
    }
}
