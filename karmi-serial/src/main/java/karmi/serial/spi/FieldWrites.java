package karmi.serial.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Fills the fields of a copy, final ones too, as the JDK's serialization does.
 *
 * <p>From JDK 26 on, {@code Field.set} and {@code unreflectSetter} warn of a final field, and refuse one of the JDK's own (JEP
 * 500). {@code --enable-final-field-mutation} would not help with the latter, or in a JVM that no launcher starts, and would
 * silence the warning for the program's own writes.
 */
public final class FieldWrites {
    /** Before that, reflection is the faster to start. */
    private static final boolean REFLECTION_GUARDS_FINALS = Runtime.version().feature() >= 26;

    private FieldWrites() {}

    /** Does what {@link Field#set} does up to JDK 25, for an instance field that has been made accessible. */
    public static void set(Field field, Object holder, @Nullable Object value) throws IllegalAccessException {
        if (REFLECTION_GUARDS_FINALS && Modifier.isFinal(field.getModifiers())) {
            setByHandle(field, holder, value);
        } else {
            field.set(holder, value);
        }
    }

    /** The JDK's own lookup is subject to no check. */
    public static MethodHandle setter(Field field) throws IllegalAccessException {
        try {
            return JdkAccess.LOOKUP.findSetter(field.getDeclaringClass(), field.getName(), field.getType());
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    static void setByHandle(Field field, Object holder, @Nullable Object value) throws IllegalAccessException {
        Map<Field, MethodHandle> known = Setters.OF_CLASS.get(field.getDeclaringClass());
        MethodHandle setter = known.get(field);
        if (setter == null) {
            setter = setter(field).asType(MethodType.methodType(void.class, Object.class, Object.class));
            known.put(field, setter);
        }
        try {
            setter.invokeExact(holder, value);
        } catch (ClassCastException | NullPointerException e) {
            throw new IllegalArgumentException(
                    "Cannot set " + field + " to "
                            + (value == null ? "null" : value.getClass().getName()),
                    e);
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    private static final class Setters extends ClassValue<Map<Field, MethodHandle>> {
        static final Setters OF_CLASS = new Setters();

        @Override
        protected Map<Field, MethodHandle> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    }
}
