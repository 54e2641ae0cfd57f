package karmi.serial;

import org.jspecify.annotations.Nullable;

/**
 * Copies graphs within one JVM. A copy equals what an {@link Encoder} and a {@link Decoder} would give, except that
 * immutable values are passed as they are. A copier is thread-safe, and hooks may use it while it copies.
 */
public final class Copier {
    public Copier(ObjectPolicy policy) {}

    /**
     * Copies a value and all that it reaches; null gives null.
     *
     * @throws CopyException if part of it cannot be copied
     */
    public <T extends @Nullable Object> T copy(T value) {
        throw new UnsupportedOperationException();
    }

    /** Replaces each element by its copy. The values are copied as one graph, so what they share stays shared. */
    public void copyAll(@Nullable Object[] values) {
        throw new UnsupportedOperationException();
    }

    /** Copies an exception, with null in the fields that cannot be copied. */
    public Throwable copyException(Throwable thrown) {
        throw new UnsupportedOperationException();
    }

    /** Whether a class is on the closed list of JDK classes whose objects, if of exactly that class, are never copied. */
    public static boolean isImmutableJdkClass(String binaryName) {
        return karmi.serial.internal.ImmutableJdkClasses.contains(binaryName);
    }
}
