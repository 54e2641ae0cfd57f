package karmi.rmi.internal.cache;

import java.rmi.Remote;
import java.rmi.RemoteException;

/** Tells readers which of their copies are out of date. A JVM serves it once it has cached an object. A reader keeps one call waiting here while it has a copy. */
public interface InvalidationService extends Remote {
    long NUMBER = 3;

    /** See {@link InvalidationMailboxes#await}. */
    long[] await(long reader, long confirmed, long waitMillis) throws RemoteException, InterruptedException;
}
