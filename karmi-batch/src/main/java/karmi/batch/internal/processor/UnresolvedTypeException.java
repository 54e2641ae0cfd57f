package karmi.batch.internal.processor;

/** A type is missing. Another processor may yet write it, and otherwise javac reports it. */
final class UnresolvedTypeException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
