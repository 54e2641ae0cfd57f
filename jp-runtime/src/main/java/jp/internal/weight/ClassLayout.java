package jp.internal.weight;

import java.io.Externalizable;
import java.io.ObjectOutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** What reflection shows of a class's objects. */
final class ClassLayout {
    private static final ClassValue<ClassLayout> ALL = new ClassValue<>() {
        @Override
        protected ClassLayout computeValue(Class<?> type) {
            return new ClassLayout(type);
        }
    };

    /** The size of an object, without what it refers to. */
    final long bytes;

    /** The fields that can be read, and whose values travel. */
    final List<Field> references = new ArrayList<>();

    /** The first of the class and its superclasses whose fields cannot be read. It is the JDK's, as a rule. */
    final Class<?> closed;

    private ClassLayout(Class<?> type) {
        long size = ValueWeights.OBJECT_BYTES;
        Class<?> level = type;
        for (; isOpen(level); level = level.getSuperclass()) {
            boolean sendsTransients = Externalizable.class.isAssignableFrom(type) || hasWriteHook(level);
            for (Field field : level.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                size += ValueWeights.bytesOf(field.getType());
                boolean travels = sendsTransients || !Modifier.isTransient(field.getModifiers());
                if (travels && !field.getType().isPrimitive() && field.trySetAccessible()) {
                    references.add(field);
                }
            }
        }
        bytes = size;
        closed = level;
    }

    static ClassLayout of(Class<?> type) {
        return ALL.get(type);
    }

    private static boolean isOpen(Class<?> type) {
        return type.getClassLoader() != null
                && type.getModule().isOpen(type.getPackageName(), ClassLayout.class.getModule());
    }

    private static boolean hasWriteHook(Class<?> type) {
        try {
            return Modifier.isPrivate(type.getDeclaredMethod("writeObject", ObjectOutputStream.class)
                    .getModifiers());
        } catch (NoSuchMethodException | LinkageError e) {
            return false;
        }
    }
}
