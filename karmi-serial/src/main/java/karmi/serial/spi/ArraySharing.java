package karmi.serial.spi;

import karmi.serial.ObjectPolicy;
import org.jspecify.annotations.Nullable;

/** Picks single arrays to pass by reference, which an {@link ObjectPolicy} cannot do, since it decides by class. */
public abstract class ArraySharing {
    /** It is set before the first array is shared, so a thread that can know of such an array sees it. */
    private static @Nullable ArraySharing inUse;

    protected ArraySharing() {}

    protected static void use(ArraySharing sharing) {
        inUse = sharing;
    }

    /** Whether this JVM may have such arrays. */
    public static boolean isInUse() {
        return inUse != null;
    }

    /** Whether a value is such an array. The policy then writes, reads and copies the reference. */
    public static boolean passesByReference(Object value, ObjectPolicy policy) {
        ArraySharing sharing = inUse;
        return sharing != null && value.getClass().isArray() && sharing.isReference(value, policy);
    }

    /** Whether a value is such an array under a policy that passes any. This loads no class in a JVM that has none. */
    public static boolean isShared(Object value) {
        ArraySharing sharing = inUse;
        return sharing != null && value.getClass().isArray() && sharing.contains(value);
    }

    /** Comes before a value goes into an object of the JDK that is being rebuilt, whose code will use it with no checks. */
    public static void handToJdk(@Nullable Object value) {
        ArraySharing sharing = inUse;
        if (sharing != null && value != null && isShared(value)) {
            sharing.keep(value);
        }
    }

    protected abstract void keep(Object array);

    protected abstract boolean contains(Object array);

    protected abstract boolean isReference(Object array, ObjectPolicy policy);
}
