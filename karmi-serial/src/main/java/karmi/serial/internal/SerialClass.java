package karmi.serial.internal;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import karmi.serial.internal.ClassDescription.Level;
import karmi.serial.internal.jdk.SerialReflection;
import org.jspecify.annotations.Nullable;

/** What reflection says about a class of the program, by the rules of the Java Object Serialization Specification. */
final class SerialClass {
    static final Object[] NO_ARGUMENTS = {};

    final Class<?> type;
    final boolean external;
    final List<SerialLevel> levels;
    final @Nullable Method writeReplace;
    final @Nullable Method readResolve;

    /** Makes an object without running the constructors of the levels. Null for a record, or if there is none. */
    final @Nullable Constructor<?> constructor;

    SerialClass(Class<?> type) {
        this.type = type;
        boolean serializable = Serializable.class.isAssignableFrom(type);
        external = Externalizable.class.isAssignableFrom(type) && !type.isRecord();
        levels = external ? List.of(new SerialLevel(type, true)) : levelsOf(type);
        writeReplace = serializable ? inheritedHook(type, "writeReplace") : null;
        readResolve = serializable ? inheritedHook(type, "readResolve") : null;
        if (type.isRecord()) {
            constructor = null;
        } else if (external) {
            constructor = SerialReflection.publicConstructor(type);
        } else {
            constructor = serializable
                    ? SerialReflection.serializableConstructor(type)
                    : SerialReflection.borrowedConstructor(type, Object.class);
        }
    }

    /** The open classes whose fields are copied: the Serializable ones, or all if the class is not. */
    static List<SerialLevel> levelsOf(Class<?> type) {
        boolean serializable = Serializable.class.isAssignableFrom(type);
        List<SerialLevel> levels = new ArrayList<>();
        for (Class<?> level = type;
                Codecs.isOpen(level) && serializable == Serializable.class.isAssignableFrom(level);
                level = level.getSuperclass()) {
            levels.add(0, new SerialLevel(level, false));
        }
        return levels;
    }

    static List<Level> describe(List<SerialLevel> levels) {
        List<Level> described = new ArrayList<>();
        for (SerialLevel level : levels) {
            described.add(level.describe());
        }
        return described;
    }

    List<Level> describeLevels() {
        return describe(levels);
    }

    /** The nearest superclass that is out of reach, if it or one above has state that a copy needs. */
    static @Nullable Class<?> closedSuperclassWithState(Class<?> type) {
        boolean serializable = Serializable.class.isAssignableFrom(type);
        Class<?> closed = type;
        while (Codecs.isOpen(closed)) {
            closed = closed.getSuperclass();
        }
        for (Class<?> level = closed; level != Object.class; level = level.getSuperclass()) {
            if (serializable ? hasSerialState(level) : hasFields(level)) {
                return closed;
            }
        }
        return null;
    }

    private static boolean hasSerialState(Class<?> level) {
        if (!Serializable.class.isAssignableFrom(level)) {
            return false;
        }
        for (Method method : level.getDeclaredMethods()) {
            if (Set.of("writeObject", "readObject", "writeReplace", "readResolve")
                    .contains(method.getName())) {
                return true;
            }
        }
        return hasFields(level);
    }

    private static boolean hasFields(Class<?> level) {
        for (Field field : level.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                return true;
            }
        }
        // Reflection hides a class loader's fields.
        return level == ClassLoader.class;
    }

    /** The nearest method of the name, if the class can call it. */
    static @Nullable Method inheritedHook(Class<?> type, String name) {
        for (Class<?> level = type; Codecs.isOpen(level); level = level.getSuperclass()) {
            for (Method method : level.getDeclaredMethods()) {
                if (method.getParameterCount() == 0
                        && method.getName().equals(name)
                        && method.getReturnType() == Object.class) {
                    if (!isCallable(method, type)) {
                        return null;
                    }
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        return null;
    }

    private static boolean isCallable(Method method, Class<?> from) {
        int modifiers = method.getModifiers();
        Class<?> owner = method.getDeclaringClass();
        if (Modifier.isStatic(modifiers) || Modifier.isAbstract(modifiers)) {
            return false;
        }
        if (Modifier.isPrivate(modifiers)) {
            return owner == from;
        }
        return Modifier.isPublic(modifiers)
                || Modifier.isProtected(modifiers)
                || (owner.getClassLoader() == from.getClassLoader()
                        && owner.getPackageName().equals(from.getPackageName()));
    }

    /** Whether {@link #allocate} runs no constructor but {@code Object}'s. */
    boolean allocatesQuietly() {
        return constructor != null && constructor.getDeclaringClass() == Object.class;
    }

    /** Whether copying the fields is not the whole story. */
    boolean hasHooks() {
        for (SerialLevel level : levels) {
            if (level.hasHooks()) {
                return true;
            }
        }
        return external || readResolve != null;
    }

    Object allocate() {
        return allocate(Objects.requireNonNull(constructor));
    }

    static Object allocate(Constructor<?> constructor) {
        try {
            return constructor.newInstance(NO_ARGUMENTS);
        } catch (ReflectiveOperationException e) {
            throw Failures.hookFailed("Constructing", constructor.getDeclaringClass(), e);
        }
    }

    static void listFields(List<SerialLevel> levels, Object value, PathFinder finder) {
        for (SerialLevel level : levels) {
            for (SerialField field : level.fields) {
                finder.child("." + field.name, field.get(value));
            }
        }
    }
}
