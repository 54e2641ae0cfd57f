package karmi.serial;

import karmi.serial.internal.codec.CodecSelector;
import karmi.serial.internal.graph.CodecTable;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.jdk.ImmutableJdkClasses;
import org.jspecify.annotations.Nullable;

/**
 * Copies graphs within one JVM. A copy equals what an {@link Encoder} and a {@link Decoder} would give, except that
 * immutable values are passed as they are. A copier is thread-safe, and hooks may use it while it copies.
 */
public final class Copier {
    private final CodecTable codecs;

    @SuppressWarnings(
            "ThreadLocalUsage") // A copier lives as long as its endpoint, and its state depends on the policy.
    private final ThreadLocal<GraphCopier> copiers = new ThreadLocal<>() {
        @Override
        protected GraphCopier initialValue() {
            return new GraphCopier(codecs);
        }
    };

    public Copier(ObjectPolicy policy) {
        codecs = new CodecSelector(policy);
    }

    /**
     * Copies a value and all that it reaches; null gives null.
     *
     * @throws CopyException if part of it cannot be copied
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // As in the JDK, a hook may resolve a value to another class, or null.
    public <T extends @Nullable Object> T copy(T value) {
        if (value == null) {
            return value;
        }
        Object copy = codecs.copyAlone(value);
        return (T) (copy != null ? copy : copyGraph(value));
    }

    private @Nullable Object copyGraph(Object root) {
        GraphCopier copier = copiers.get().acquire();
        try {
            Object copy = copier.copyIfTree(root);
            return copy != null ? copy : copier.copyRoot(root, 0);
        } finally {
            copier.release();
        }
    }

    /** Replaces each element by its copy. The values are copied as one graph, so what they share stays shared. */
    public void copyAll(@Nullable Object[] values) {
        GraphCopier copier = copiers.get().acquire();
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = copier.copyRoot(values[i], i);
            }
        } finally {
            copier.release();
        }
    }

    /** Copies an exception, with null in the fields that cannot be copied. */
    public Throwable copyException(Throwable thrown) {
        return copy(thrown);
    }

    /** Whether a value is null, of an immutable class, or a record of such values. */
    public boolean isImmutable(@Nullable Object value) {
        return codecs.isImmutable(value);
    }

    /** Whether a class is on the closed list of JDK classes whose objects, if of exactly that class, are never copied. */
    public static boolean isImmutableJdkClass(String binaryName) {
        return ImmutableJdkClasses.contains(binaryName);
    }
}
