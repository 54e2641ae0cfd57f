package karmi.rmi;

import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import karmi.rmi.internal.CachingSwitch;

/**
 * Lets clients run an object's {@link ReadOnly} methods on copies of their own. Every other call first invalidates the
 * copies, so no read gives an old value. Each method here takes the object itself, not a stub, and is thread-safe.
 */
public final class Caching {
    private Caching() {}

    /** Code that changes an object. */
    @FunctionalInterface
    public interface Change<E extends Exception> {
        void run() throws E;
    }

    /**
     * Starts to give out copies. From then on, the server's own code must change the object only in {@link #write}, through
     * its stub, or in a remote call of one of its methods that is not read-only.
     *
     * @throws NoSuchObjectException if {@link UnicastRemoteObject} has not exported it
     * @throws IllegalArgumentException if it has no read-only method, or a copy would not behave as it does
     */
    public static void enable(Remote object) throws NoSuchObjectException {
        CachingSwitch.enable(object);
    }

    /**
     * Returns once no copy can be read any more. A client that does not answer holds that up for one lease.
     *
     * @throws NoSuchObjectException if {@link UnicastRemoteObject} has not exported it
     */
    public static void disable(Remote object) throws NoSuchObjectException {
        CachingSwitch.disable(object);
    }

    /**
     * Invalidates the copies, and runs the change on this thread while no new one is made. It takes no lock, so calls run
     * meanwhile as they always do. The object need not be cached or exported.
     *
     * @throws IllegalArgumentException if it is given a stub
     */
    public static <E extends Exception> void write(Remote object, Change<E> change) throws E {
        Runnable end = CachingSwitch.beginWrite(object);
        try {
            change.run();
        } finally {
            end.run();
        }
    }
}
