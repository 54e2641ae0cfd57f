package karmi.serial.internal.constants;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.serial.internal.jdk.ImmutableJdkClasses;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.ProgramScope;
import org.jspecify.annotations.Nullable;

/**
 * What an object leads to: whether any of it can change, and a fingerprint that is the same in every JVM for equal
 * contents. The fingerprint is a sum over the objects, so the order of a hashed collection does not count.
 */
final class ConstantContents {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    private static final class Shape {
        final List<Field> fields = new ArrayList<>();

        /** Whether it is or extends one of the JDK's collections, whose fields depend on its history. */
        boolean collection;

        boolean mutable;

        Shape(Class<?> type) {
            for (Class<?> level = type; level != null && !collection; level = level.getSuperclass()) {
                collection = level.getClassLoader() == null
                        && !Modifier.isAbstract(level.getModifiers())
                        && (Collection.class.isAssignableFrom(level) || Map.class.isAssignableFrom(level));
                for (Field field : collection ? new Field[0] : level.getDeclaredFields()) {
                    int modifiers = field.getModifiers();
                    if (!Modifier.isStatic(modifiers)) {
                        mutable |= !Modifier.isFinal(modifiers);
                        if (Modifier.isFinal(modifiers) || !Modifier.isTransient(modifiers)) {
                            fields.add(JdkAccess.open(field));
                        }
                    }
                }
            }
            String name = type.getName();
            mutable |= collection && !name.startsWith("java.util.ImmutableCollections") && !name.contains("$Empty");
        }
    }

    private final ProgramScope scope;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ArrayDeque<Object> due = new ArrayDeque<>();
    private boolean mutable;
    private long sum;

    private ConstantContents(Object root, ProgramScope scope) {
        this.scope = scope;
        sum = follow(root);
    }

    static ConstantContents of(Object root, ProgramScope scope) {
        ConstantContents contents = new ConstantContents(root, scope);
        while (!contents.due.isEmpty()) {
            contents.visit(contents.due.remove());
        }
        return contents;
    }

    /** Stops at the first part that can change, and so runs none of the program's code and takes none of its locks. */
    static boolean isImmutable(Object root, ProgramScope scope) {
        ConstantContents contents = new ConstantContents(root, scope);
        while (!contents.mutable && !contents.due.isEmpty()) {
            contents.visit(contents.due.remove());
        }
        return !contents.mutable;
    }

    boolean isImmutable() {
        return !mutable;
    }

    long fingerprint() {
        return sum;
    }

    /** Remote objects are among these. */
    static boolean isRuntimes(Class<?> type, ProgramScope scope) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (scope.isRuntime(level.getName())) {
                return true;
            }
        }
        return false;
    }

    /** Gives what a reference adds to its holder's hash, and queues its object if that has parts. */
    private long follow(@Nullable Object value) {
        if (value == null) {
            return 0;
        } else if (value instanceof Enum<?> constant) {
            return constant.name().hashCode();
        }
        Class<?> type = value.getClass();
        if (type.getClassLoader() == null
                && (ImmutableJdkClasses.contains(type.getName())
                        || value instanceof Path
                        || value instanceof Charset)) {
            return hashOf(value.toString());
        }
        if (!isRuntimes(type, scope) && seen.add(value)) {
            mutable |= type.isArray() ? Array.getLength(value) > 0 : SHAPES.get(type).mutable;
            due.add(value);
        }
        return type.isHidden() ? 1 : type.getName().hashCode();
    }

    private void visit(Object value) {
        long hash = 1;
        if (value instanceof Object[] elements) {
            hash = inOrder(Arrays.asList(elements));
        } else if (value.getClass().isArray()) {
            hash = Arrays.deepHashCode(new Object[] {value});
        } else {
            Shape shape = SHAPES.get(value.getClass());
            for (Field field : shape.fields) {
                hash = mix(hash + follow(read(field, value)));
            }
            if (shape.collection && value instanceof Map<?, ?> map) {
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    hash += mix(mix(follow(entry.getKey())) + follow(entry.getValue()));
                }
            } else if (shape.collection && value instanceof Set<?> set) {
                for (Object element : set) {
                    hash += mix(follow(element));
                }
            } else if (shape.collection) {
                hash += inOrder((Collection<?>) value);
            }
        }
        sum += mix(hash);
    }

    private long inOrder(Collection<?> elements) {
        long hash = 1;
        for (Object element : elements) {
            hash = mix(hash + follow(element));
        }
        return hash;
    }

    private static long hashOf(String text) {
        long hash = 1;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i));
        }
        return hash;
    }

    private static long mix(long bits) {
        long product = (bits + 1) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 29);
    }

    static @Nullable Object read(Field field, @Nullable Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
