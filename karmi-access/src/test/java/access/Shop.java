package access;

import java.io.IOException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.List;
import java.util.function.Supplier;

/** Package-private, as many real remote interfaces are. */
interface Shop extends Remote {
    void ping() throws RemoteException;

    String all(boolean z, byte b, short s, char c, int i, long j, float f, double d) throws RemoteException;

    double half(long value) throws RemoteException;

    Object echo(Object value) throws RemoteException;

    boolean same(List<String> first, long between, String name, Object second) throws RemoteException;

    int[] keep(int[] values) throws RemoteException;

    int[] kept() throws RemoteException;

    void fail() throws IOException;

    Object uncopyable() throws RemoteException;

    int countDown(Shop other, int left) throws RemoteException;

    /** Makes the server's JVM do something. */
    Object perform(Supplier<Object> errand) throws RemoteException;

    static String notRemote() {
        return "static";
    }
}
