import java.rmi.Remote;
import java.rmi.RemoteException;

/** The client's version. The server has the one in the folder {@code server}. */
public interface Versioned extends Remote {
    Object fail(String how) throws RemoteException;

    void added() throws RemoteException;
}
