package bench.calls;

import java.rmi.Remote;
import java.rmi.RemoteException;

/** The six signatures of the paper. */
public interface Service extends Remote {
    void nothing() throws RemoteException;

    int result() throws RemoteException;

    void oneInt(int a) throws RemoteException;

    void twoInts(int a, int b) throws RemoteException;

    void immutable(Token token) throws RemoteException;

    void mutable(Ints32 ints) throws RemoteException;
}
