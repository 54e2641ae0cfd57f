package jp.compiler.internal.driver;

/** A mistake on the command line. Its message is one line. */
final class UsageError extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageError(String message) {
        super(message);
    }
}
