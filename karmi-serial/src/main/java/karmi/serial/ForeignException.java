package karmi.serial;

import org.jspecify.annotations.Nullable;

/**
 * Stands for an exception whose class this node lacks. Its message starts with that class's name, and it has the
 * original's stack trace, cause and suppressed exceptions.
 */
public final class ForeignException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String className;

    public ForeignException(String className, @Nullable String message) {
        super(message == null ? className : className + ": " + message);
        this.className = className;
    }

    /** The binary name of the original's class. */
    public String className() {
        return className;
    }
}
