package karmi.serial.spi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The memory of a static variable that is no primitive. Reading it does not initialize the class. */
public final class StaticSlot {
    private static final Object UNSAFE;
    private static final MethodHandle GET_REFERENCE;
    private static final MethodHandle OFFSET_OF;

    static {
        try {
            Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
            UNSAFE = JdkAccess.open(type.getDeclaredField("theUnsafe")).get(null);
            GET_REFERENCE = JdkAccess.LOOKUP
                    .findVirtual(type, "getReference", methodType(Object.class, Object.class, long.class))
                    .bindTo(UNSAFE);
            OFFSET_OF = JdkAccess.LOOKUP
                    .findVirtual(type, "staticFieldOffset", methodType(long.class, Field.class))
                    .bindTo(UNSAFE);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("JDK " + Runtime.version() + " is not supported: " + e, e);
        }
    }

    private final Object holder;
    private final long offset;

    public StaticSlot(Field field) {
        holder = field.getDeclaringClass();
        try {
            offset = (long) OFFSET_OF.invokeExact(field);
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    public @Nullable Object value() {
        try {
            return (Object) GET_REFERENCE.invokeExact(holder, offset);
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }
}
