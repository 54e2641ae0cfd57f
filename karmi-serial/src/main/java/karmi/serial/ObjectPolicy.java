package karmi.serial;

/**
 * How the layers above take part in copying. A policy must be thread-safe, and its answer for a class must not change.
 * It is asked about the program's classes, lambdas and proxies, and about {@code CompletableFuture}, but not about arrays,
 * enums or the JDK's other classes, unless it {@link #decidesOnEnums}.
 */
public interface ObjectPolicy {
    /** Copies everything. */
    ObjectPolicy COPY_ALL = new ObjectPolicy() {
        @Override
        public Treatment treatmentOf(Class<?> type) {
            return Treatment.COPY;
        }
    };

    /** What happens to the objects of a class. */
    enum Treatment {
        /** They are copied. */
        COPY,
        /** They pass by reference, through {@link ObjectPolicy#writeReference} or {@link ObjectPolicy#copyReference}. */
        REFERENCE,
        /** What {@link ObjectPolicy#replace} gives is copied in their place. */
        REPLACE
    }

    /** Decides for the objects of exactly this class. The answer is cached. */
    Treatment treatmentOf(Class<?> type);

    /** Whether it is also asked about enums, arrays of them, {@code EnumSet} and {@code EnumMap}, unless a field declares the enum. */
    default boolean decidesOnEnums() {
        return false;
    }

    /**
     * Whether an exception arrives whatever it holds: with null for a value that cannot be copied, and as a {@link
     * ForeignException} if the receiver lacks its class. If not, it fails its message as any other object would.
     */
    default boolean salvagesExceptions() {
        return true;
    }

    /** Writes a reference, once a message for each object. May write primitives, strings and {@code Class} objects. */
    default void writeReference(Object value, ValueOutput out) {
        throw new UnsupportedOperationException("This policy passes nothing by reference");
    }

    /** Reads what {@link #writeReference} wrote. */
    default Object readReference(ValueInput in) {
        throw new UnsupportedOperationException("This policy passes nothing by reference");
    }

    /** Gives what stands for a reference in a local copy. */
    default Object copyReference(Object value) {
        return value;
    }

    /**
     * Gives an object to copy in this one's place, usually a {@code Serializable} record whose {@code readResolve}
     * rebuilds the value. Comes before the class's own {@code writeReplace}. Returning the value itself declines.
     */
    default Object replace(Object value) {
        return value;
    }
}
