package karmi.rmi;

import java.rmi.RemoteException;
import java.time.Duration;
import karmi.rmi.internal.RmiEndpoint;
import org.jspecify.annotations.Nullable;

/** Limits how long calls may take. */
public final class Deadline {
    private Deadline() {}

    /** Code that makes calls. */
    @FunctionalInterface
    public interface Calls<T extends @Nullable Object, E extends Exception> {
        T run() throws E, RemoteException;
    }

    /**
     * Runs code on this thread. A call of its own that is still open when the limit has passed throws a {@code
     * RemoteException} whose cause is a {@link java.net.SocketTimeoutException}, and the remote method is interrupted. An
     * outer deadline still holds.
     */
    @SuppressWarnings("unchecked") // The code can throw nothing else that is checked.
    public static <T extends @Nullable Object, E extends Exception> T within(Duration limit, Calls<T, E> calls)
            throws E, RemoteException {
        RmiEndpoint rmi = RmiEndpoint.get();
        try {
            return rmi.endpoint().control().within(limit, calls::run);
        } catch (Exception e) {
            throw (E) e;
        }
    }
}
