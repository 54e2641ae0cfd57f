package karmi.serial.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import karmi.serial.internal.jdk.SerialReflection;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the JDK's private members. {@code --add-opens} would do so only in JVMs that a launcher starts, and would open
 * them to the program as well.
 */
public final class JdkAccess {
    /** The JDK's own mode for a lookup that no access check stops. */
    private static final int TRUSTED = -1;

    public static final MethodHandles.Lookup LOOKUP;
    private static final MethodHandle SET_ACCESSIBLE;

    static {
        try {
            Class<MethodHandles.Lookup> type = MethodHandles.Lookup.class;
            LOOKUP = type.cast(SerialReflection.borrowedConstructor(type, type, Class.class, Class.class, int.class)
                    .newInstance(Object.class, null, TRUSTED));
            SET_ACCESSIBLE = LOOKUP.findVirtual(
                    AccessibleObject.class, "setAccessible0", MethodType.methodType(boolean.class, boolean.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("JDK " + Runtime.version() + " is not supported: " + e, e);
        }
    }

    private JdkAccess() {}

    public static <T extends AccessibleObject> T open(T member) {
        try {
            boolean unused = (boolean) SET_ACCESSIBLE.invokeExact((AccessibleObject) member, true);
            return member;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Reads a field that the object's class declares or inherits. */
    public static @Nullable Object read(Object holder, String name) throws ReflectiveOperationException {
        for (Class<?> level = holder.getClass(); level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    return open(field).get(holder);
                }
            }
        }
        throw new NoSuchFieldException(name);
    }

    /** A method of the JDK's internal {@code Unsafe}, bound to its instance. */
    public static MethodHandle unsafeMethod(String name, MethodType type) throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        return LOOKUP.bind(open(unsafe.getMethod("getUnsafe")).invoke(null), name, type);
    }

    /** For what a method handle throws, when its method declares nothing. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
    }
}
