package jp.internal.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jp.internal.shared.SharedArrays;
import jp.lang.Shared;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/** Shares an array that gets into a {@code @Shared} instance field by a store which {@code jpc} has not compiled. */
public final class MarkedFields {
    /** With those of the superclasses. */
    private static final ClassValue<List<Field>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            if (type.getClassLoader() == null || type.isArray() || type.isInterface()) {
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

    /** Apart, since few programs need them. */
    private static final class Handles {
        static final MethodHandle STORING;
        static final MethodHandle OFFSET;

        static {
            try {
                STORING = MethodHandles.lookup()
                        .findStatic(MarkedFields.class, "storing", methodType(void.class, Object.class, Field.class));
                OFFSET = JdkAccess.unsafeMethod("objectFieldOffset", methodType(long.class, Field.class));
            } catch (ReflectiveOperationException e) {
                throw JdkAccess.unchecked(e);
            }
        }
    }

    private MarkedFields() {}

    /** Whether it is a marked instance field. */
    static boolean isMarked(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && hasMark(field, field.getType().isArray());
    }

    static boolean isMarkedStatic(Field field) {
        return Modifier.isStatic(field.getModifiers()) && hasMark(field, true);
    }

    private static boolean hasMark(Field field, boolean orOnClass) {
        return !field.isSynthetic()
                && (field.isAnnotationPresent(Shared.class)
                        || (orOnClass && field.getDeclaringClass().isAnnotationPresent(Shared.class)));
    }

    /** The marked instance field that a class declares or inherits, if it has one of this name. */
    static @Nullable Field named(Class<?> owner, String name) {
        try {
            for (Field field : OF_CLASS.get(owner)) {
                if (field.getName().equals(name)) {
                    return field;
                }
            }
        } catch (NoClassDefFoundError ignored) {
            // A library's class can have a field whose type is missing.
        }
        return null;
    }

    private static boolean isArray(@Nullable Object value) {
        return value != null && value.getClass().isArray();
    }

    /** Comes before the value can be copied to another node. */
    public static void storing(@Nullable Object value, Field field) {
        if (isArray(value) && isMarked(field)) {
            SharedArrays.share(
                    value, field.getName() + " (" + field.getDeclaringClass().getSimpleName() + ")");
        }
    }

    /** The same for a field instruction, which names the field's class or a subclass. */
    public static void storing(@Nullable Object value, Class<?> owner, String name) {
        Field field = isArray(value) ? named(owner, name) : null;
        if (field != null) {
            storing(value, field);
        }
    }

    /** The same for a store through {@code Unsafe}. */
    public static void storingAt(@Nullable Object target, long offset, @Nullable Object value) {
        try {
            for (Field field : target != null && isArray(value) ? OF_CLASS.get(target.getClass()) : List.<Field>of()) {
                if ((long) Handles.OFFSET.invokeExact(field) == offset) {
                    storing(value, field);
                }
            }
        } catch (NoClassDefFoundError ignored) {
            // As in named.
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    /** Gives a method handle that shares its last argument, if it stores that in a marked field. */
    static MethodHandle sharingFirst(MethodHandle store, @Nullable Field field) {
        if (field == null || !isMarked(field)) {
            return store;
        }
        int last = store.type().parameterCount() - 1;
        MethodHandle hook = MethodHandles.insertArguments(Handles.STORING, 1, field);
        return MethodHandles.foldArguments(
                store, last, hook.asType(methodType(void.class, store.type().parameterType(last))));
    }

    /** Comes after {@code ObjectInputStream} has read an object. */
    public static void deserialized(@Nullable Object object) throws IllegalAccessException {
        for (Field field : object == null ? List.<Field>of() : OF_CLASS.get(object.getClass())) {
            storing(field.get(object), field);
        }
    }
}
