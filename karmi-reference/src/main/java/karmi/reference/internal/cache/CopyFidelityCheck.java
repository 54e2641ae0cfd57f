package karmi.reference.internal.cache;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.cache.CollectionContents;
import karmi.reference.spi.cache.RecordCopyCheck;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import org.jspecify.annotations.Nullable;

/** Looks through a state for objects that can be copied, but whose copy a read could tell from the original. */
public final class CopyFidelityCheck {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    /** The fields that the program has declared in a class and its superclasses. */
    private static final class Shape {
        final List<Field> fields = new ArrayList<>();
        final List<Field> statics = new ArrayList<>();
        final boolean hasEquals;

        Shape(Class<?> type) {
            boolean equals = false;
            for (Class<?> level = type; level != null && !InertGraphs.isTrusted(level); level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if (!field.getType().isPrimitive() && field.trySetAccessible()) {
                        (Modifier.isStatic(field.getModifiers()) ? statics : fields).add(field);
                    }
                }
                for (Method method : level.getDeclaredMethods()) {
                    equals |= !method.isSynthetic()
                            && (method.getName().equals("equals")
                                    || method.getName().equals("hashCode"));
                }
            }
            hasEquals = equals;
        }
    }

    /** @param inKey whether filling a collection would call it */
    private record Visit(Object value, boolean inKey) {}

    private final ObjectPolicy policy;
    private final Object owner;
    private final Deque<Visit> due = new ArrayDeque<>();
    private final IdentityHashMap<Object, Boolean> seen = new IdentityHashMap<>();
    private final Set<Shape> shapes = new HashSet<>();
    private boolean locked;

    private CopyFidelityCheck(ObjectPolicy policy, Object owner) {
        this.policy = policy;
        this.owner = owner;
    }

    /** Returns false if a lock in the state is held, and throws {@link CopyException} if no copy would do. */
    public static boolean passes(@Nullable Object[] values, ObjectPolicy policy, Object owner) {
        CopyFidelityCheck check = new CopyFidelityCheck(policy, owner);
        check.shapes.add(SHAPES.get(owner.getClass()));
        check.add(values, false);
        try {
            while (!check.due.isEmpty()) {
                check.visit(check.due.pop());
            }
            check.checkStatics();
        } catch (ReflectiveOperationException e) {
            throw new CopyException(CopyException.Kind.UNCOPYABLE, "Its state cannot be inspected", e);
        }
        return !check.locked;
    }

    private void add(@Nullable Object value, boolean inKey) {
        if (InertGraphs.isLeaf(value) || value == null || value instanceof Enum<?>) {
            return;
        }
        Boolean before = seen.get(value);
        if (before == null || (inKey && !before)) {
            seen.put(value, inKey);
            due.push(new Visit(value, inKey));
        }
    }

    private void visit(Visit visit) throws ReflectiveOperationException {
        Object value = visit.value;
        Class<?> type = value.getClass();
        if (value instanceof Object[] elements) {
            for (Object element : elements) {
                add(element, visit.inKey);
            }
        } else if (type.getClassLoader() == null) {
            visitJdks(value, visit.inKey);
        } else if (policy.treatmentOf(type) == ObjectPolicy.Treatment.REFERENCE) {
            if (value instanceof Lock) {
                throw unlike(
                        "It holds a " + type.getName() + ", which would not keep writers from changing the original");
            }
            if (visit.inKey && (SHAPES.get(type).hasEquals || value instanceof Comparable<?>)) {
                throw unlike("A key in one of its collections is or holds a remote " + type.getName()
                        + " with its own hashCode or order, which each copy would call");
            }
        } else {
            visitPrograms(value, visit.inKey);
        }
    }

    private void visitJdks(Object value, boolean inKey) {
        if (CollectionContents.iterationRunsProgram(value)) {
            CollectionContents.byFields(value).forEach(part -> add(part, inKey));
            return;
        }
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> {
                add(key, inKey || !(map instanceof IdentityHashMap<?, ?>));
                add(entry, inKey);
            });
        } else if (value instanceof Collection<?> elements) {
            boolean keys = inKey || value instanceof Set<?> || value instanceof PriorityQueue<?>;
            elements.forEach(element -> add(element, keys));
        } else if (value instanceof Optional<?> optional) {
            add(optional.orElse(null), inKey);
        } else if (value instanceof AtomicReference<?> reference) {
            add(reference.get(), inKey);
        }
        if (value instanceof SortedMap<?, ?> sorted) {
            add(sorted.comparator(), true);
        } else if (value instanceof SortedSet<?> sorted) {
            add(sorted.comparator(), true);
        }
        locked |= isHeldToWrite(value);
    }

    /** A writer can hold a lock from one call to the next. A view tells of that only in its text, whose form is specified. */
    private static boolean isHeldToWrite(Object value) {
        return (value instanceof ReentrantLock plain && plain.isLocked())
                || (value instanceof ReentrantReadWriteLock pair && pair.isWriteLocked())
                || (value instanceof StampedLock stamped && stamped.isWriteLocked())
                || (value instanceof ReentrantReadWriteLock.WriteLock view
                        && !view.toString().endsWith("[Unlocked]"));
    }

    @SuppressWarnings("ReferenceEquality") // The owner's equals would be a call.
    private void visitPrograms(Object value, boolean inKey) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        Shape shape = SHAPES.get(type);
        shapes.add(shape);
        for (Field field : shape.fields) {
            Object part = field.get(value);
            // Its copy would be outside code, whose uses of the fields are calls.
            if (part == owner && (field.isSynthetic() || type.isHidden())) {
                throw unlike(
                        type.isHidden()
                                ? "It holds a lambda that uses the object"
                                : "It holds an object of the inner class " + type.getName()
                                        + "; declare that class static");
            }
            add(part, inKey);
        }
        String changed = type.isRecord() ? RecordCopyCheck.fieldChangedByCopy(value) : null;
        if (changed != null) {
            throw unlike("The constructor of " + type.getName() + " would change " + changed + " in a copy");
        }
    }

    /** A constant that stands for "none" or "deleted" is known by its identity. */
    private void checkStatics() throws IllegalAccessException {
        for (Shape shape : shapes) {
            for (Field field : shape.statics) {
                Object value = field.get(null);
                if (value != null && seen.containsKey(value) && isKnownByIdentity(value.getClass())) {
                    throw unlike(
                            "It holds the value of " + field.getDeclaringClass().getName() + "." + field.getName()
                                    + ", whose copy would be another object; an enum constant keeps its identity");
                }
            }
        }
    }

    private boolean isKnownByIdentity(Class<?> type) {
        return type == Object.class
                || (!InertGraphs.isTrusted(type)
                        && !type.isArray()
                        && !type.isHidden()
                        && (!SHAPES.get(type).hasEquals || isLink(type))
                        && policy.treatmentOf(type) != ObjectPolicy.Treatment.REFERENCE);
    }

    /** A record that can refer to its own kind, whose constant ends a list or a tree. */
    private static boolean isLink(Class<?> type) {
        return type.isRecord()
                && SHAPES.get(type).fields.stream()
                        .anyMatch(field -> field.getType().isAssignableFrom(type));
    }

    private static CopyException unlike(String why) {
        return new CopyException(CopyException.Kind.UNCOPYABLE, why, null);
    }
}
