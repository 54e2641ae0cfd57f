import java.rmi.Remote;
import java.rmi.RemoteException;

/** The server's version, which is older. */
public interface Versioned extends Remote {
    Object fail(String how) throws RemoteException;
}
