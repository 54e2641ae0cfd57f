package karmi.rmi.internal.config;

import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;

/**
 * Runs code that makes threads which last as long as the JVM. A new thread keeps its maker's context class loader, and up to
 * JDK 23 the loaders of all code on its maker's stack, so it would keep a stopped application from being unloaded.
 */
public final class NeutralContext {
    private NeutralContext() {}

    /** The code to run. */
    public interface Action<T, E extends Exception> extends PrivilegedExceptionAction<T> {
        @Override
        T run() throws E;
    }

    @SuppressWarnings({"removal", "unchecked"}) // It is used only on the JDKs that need it, and wraps only an E.
    public static <T, E extends Exception> T run(Action<T, E> action) throws E {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(NeutralContext.class.getClassLoader());
        try {
            return Runtime.version().feature() > 23
                    ? action.run()
                    : java.security.AccessController.doPrivileged(action);
        } catch (PrivilegedActionException e) {
            throw (E) Objects.requireNonNull(e.getCause());
        } finally {
            thread.setContextClassLoader(callers);
        }
    }
}
