package jp.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jp.internal.shared.SharedArrays;
import jp.lang.Shared;
import org.jspecify.annotations.Nullable;

/** Shares an array that gets into a {@code @Shared} instance field by a store which {@code jpc} has not compiled. */
public final class MarkedFields {
    /** With those of the superclasses. */
    private static final ClassValue<List<Field>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            if (type.getClassLoader() == null || type.isArray()) {
                return List.of();
            }
            List<Field> marked = new ArrayList<>(get(type.getSuperclass()));
            for (Field field : type.getDeclaredFields()) {
                if (isMarked(field) && field.trySetAccessible()) {
                    marked.add(field);
                }
            }
            return marked;
        }
    };

    private MarkedFields() {}

    private static boolean isMarked(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !field.isSynthetic()
                && (field.isAnnotationPresent(Shared.class)
                        || (field.getType().isArray()
                                && field.getDeclaringClass().isAnnotationPresent(Shared.class)));
    }

    private static boolean isArray(@Nullable Object value) {
        return value != null && value.getClass().isArray();
    }

    /** Comes before the value can be copied to another node. */
    static void storing(@Nullable Object value, Field field) {
        if (isArray(value) && isMarked(field)) {
            SharedArrays.share(
                    value, field.getName() + " (" + field.getDeclaringClass().getSimpleName() + ")");
        }
    }

    /** The same for a field instruction, which names the field's class or a subclass. */
    public static void storing(@Nullable Object value, Class<?> owner, String name) {
        for (Field field : isArray(value) ? OF_CLASS.get(owner) : List.<Field>of()) {
            if (field.getName().equals(name)) {
                storing(value, field);
            }
        }
    }

    /** Comes after {@code ObjectInputStream} has read an object. */
    public static void deserialized(@Nullable Object object) throws IllegalAccessException {
        for (Field field : object == null ? List.<Field>of() : OF_CLASS.get(object.getClass())) {
            storing(field.get(object), field);
        }
    }
}
