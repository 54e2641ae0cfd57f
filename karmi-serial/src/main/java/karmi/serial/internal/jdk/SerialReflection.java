package karmi.serial.internal.jdk;

import java.io.OptionalDataException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's support for serialization libraries, {@code sun.reflect.ReflectionFactory}. It is exported for this purpose
 * and needs no JVM flag. It is called by reflection because javac warns of every direct use, with no way to silence it.
 */
public final class SerialReflection {
    private static final Object FACTORY;
    private static final Method BORROW;
    private static final Method SERIALIZABLE;

    static {
        try {
            Class<?> type = Class.forName("sun.reflect.ReflectionFactory");
            FACTORY = type.getMethod("getReflectionFactory").invoke(null);
            BORROW = type.getMethod("newConstructorForSerialization", Class.class, Constructor.class);
            SERIALIZABLE = type.getMethod("newConstructorForSerialization", Class.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Copying objects needs the JDK module jdk.unsupported", e);
        }
    }

    private SerialReflection() {}

    /** Makes a {@code type}, running only a constructor of it or of one of its superclasses. */
    public static Constructor<?> borrowedConstructor(Class<?> type, Class<?> superclass, Class<?>... parameters) {
        try {
            return (Constructor<?>) BORROW.invoke(FACTORY, type, superclass.getDeclaredConstructor(parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** Runs the constructor without parameters of the first superclass that is not Serializable. */
    public static @Nullable Constructor<?> serializableConstructor(Class<?> type) {
        try {
            return (Constructor<?>) SERIALIZABLE.invoke(FACTORY, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    public static @Nullable Constructor<?> publicConstructor(Class<?> type) {
        try {
            Constructor<?> constructor = type.getConstructor();
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    public static @Nullable MethodHandle writeReplace(Class<?> type) {
        return (MethodHandle) call("writeReplaceForSerialization", Class.class, type);
    }

    public static @Nullable MethodHandle readResolve(Class<?> type) {
        return (MethodHandle) call("readResolveForSerialization", Class.class, type);
    }

    /** The exception for {@code readObject} at the end of a level's data, or else before that many primitive bytes. */
    public static OptionalDataException optionalData(int length) {
        Object made = call("newOptionalDataExceptionForSerialization", boolean.class, length == 0);
        OptionalDataException exception = (OptionalDataException) Objects.requireNonNull(made);
        exception.length = length;
        return exception;
    }

    private static @Nullable Object call(String method, Class<?> parameter, Object argument) {
        try {
            return FACTORY.getClass().getMethod(method, parameter).invoke(FACTORY, argument);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }
}
