package karmi.serial.internal.model;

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
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/** What reflection says about a class of the program, by the rules of the Java Object Serialization Specification. */
public final class SerialClass {
    static final Object[] NO_ARGUMENTS = {};

    public final Class<?> type;
    public final boolean external;
    public final List<SerialLevel> levels;
    public final @Nullable Method writeReplace;
    public final @Nullable Method readResolve;

    /** Makes an object without running the constructors of the levels. Null for a record, or if there is none. */
    public final @Nullable Constructor<?> constructor;

    public SerialClass(Class<?> type) {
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
    public static List<SerialLevel> levelsOf(Class<?> type) {
        boolean serializable = Serializable.class.isAssignableFrom(type);
        List<SerialLevel> levels = new ArrayList<>();
        for (Class<?> level = type;
                ClassTraits.isOpen(level) && serializable == Serializable.class.isAssignableFrom(level);
                level = level.getSuperclass()) {
            levels.add(0, new SerialLevel(level, false));
        }
        return levels;
    }

    public static List<Level> describe(List<SerialLevel> levels) {
        List<Level> described = new ArrayList<>();
        for (SerialLevel level : levels) {
            described.add(level.describe());
        }
        return described;
    }

    public List<Level> describeLevels() {
        return describe(levels);
    }

    /** The nearest superclass that is out of reach, if it or one above has state that a copy needs. */
    public static @Nullable Class<?> closedSuperclassWithState(Class<?> type) {
        boolean serializable = Serializable.class.isAssignableFrom(type);
        Class<?> closed = type;
        while (ClassTraits.isOpen(closed)) {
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
        for (Class<?> level = type; ClassTraits.isOpen(level); level = level.getSuperclass()) {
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
    public boolean allocatesQuietly() {
        return constructor != null && constructor.getDeclaringClass() == Object.class;
    }

    /** Whether copying the fields is not the whole story. */
    public boolean hasHooks() {
        for (SerialLevel level : levels) {
            if (level.hasHooks()) {
                return true;
            }
        }
        return external || readResolve != null;
    }

    public Object allocate() {
        return allocate(Objects.requireNonNull(constructor));
    }

    public static Object allocate(Constructor<?> constructor) {
        try {
            return constructor.newInstance(NO_ARGUMENTS);
        } catch (ReflectiveOperationException e) {
            throw CopyFailures.hookFailed("Constructing", constructor.getDeclaringClass(), e);
        }
    }
}
