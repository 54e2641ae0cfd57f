package karmi.serial.internal.model;

import java.lang.reflect.Modifier;
import karmi.Immutable;
import karmi.serial.internal.jdk.ImmutableJdkClasses;
import karmi.serial.internal.jdk.SerialReflection;
import org.jspecify.annotations.Nullable;

/** Questions about a class whose answers are the same under every policy. */
public final class ClassTraits {
    private ClassTraits() {}

    /** Whether every value of a field with this declared type is immutable, under any policy. */
    public static boolean holdsImmutable(Class<?> declared) {
        return declared.isEnum() || (Modifier.isFinal(declared.getModifiers()) && isListed(declared));
    }

    public static boolean isImmutableClass(Class<?> type) {
        return Immutable.class.isAssignableFrom(type) || isListed(type);
    }

    private static boolean isListed(Class<?> type) {
        return isJdk(type) && ImmutableJdkClasses.contains(type.getName());
    }

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Whether the fields are within reach. The JDK's never are, so that JVM flags cannot change the wire format. */
    public static boolean isOpen(Class<?> type) {
        return !isJdk(type) && type.getModule().isOpen(type.getPackageName(), ClassTraits.class.getModule());
    }

    /** Whether JDK serialization would call {@code writeReplace} on a value. */
    public static boolean isReplaceable(@Nullable Object value) {
        return value != null && HasWriteReplace.OF_CLASS.get(value.getClass());
    }

    private static final class HasWriteReplace extends ClassValue<Boolean> {
        static final HasWriteReplace OF_CLASS = new HasWriteReplace();

        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.isArray() && SerialReflection.writeReplace(type) != null;
        }
    }
}
