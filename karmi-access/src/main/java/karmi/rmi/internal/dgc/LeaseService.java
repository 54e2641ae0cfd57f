package karmi.rmi.internal.dgc;

import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.ObjID;
import org.jspecify.annotations.Nullable;

/** Grants and renews leases. Every JVM serves it beside the program's objects. */
public interface LeaseService extends Remote {
    long NUMBER = 2;

    /** The answer to a client whose lease has ended. It must report all its stubs again. */
    long UNKNOWN = -1;

    /**
     * Renews a client's one lease on all that it holds here, and says what has changed.
     *
     * @param sequence grows with each report; one that comes late is ignored
     * @param whole whether the objects that are not named are not held
     * @param arrived for each object, how many stubs have come straight from this JVM since the last report
     * @return how many milliseconds the lease lasts, or {@link #UNKNOWN}
     */
    long report(long clientId, long sequence, boolean whole, long[] objects, boolean[] held, int[] arrived)
            throws RemoteException;

    /** KaRMI's stub for the object that the JDK's protocol knows by this identifier, if there is one. */
    @Nullable
    Remote stubFor(ObjID id) throws RemoteException;
}
