import java.io.IOException;
import java.rmi.Remote;
import java.rmi.RemoteException;

interface Service extends Remote {
    enum Failure {
        CHECKED,
        UNCHECKED,
        REMOTE,
        ERROR,
        UNDECLARED
    }

    enum Kind {
        PLAIN,
        FIXED_PORT,
        OF_THE_JDK,
        SCRAMBLED,
        SERIALIZABLE
    }

    String all(boolean z, byte b, short s, char c, int i, long j, float f, double d) throws RemoteException;

    Object echo(Object value) throws RemoteException;

    boolean same(Object first, Object second) throws RemoteException;

    void fail(Failure failure) throws IOException;

    Object unserializable() throws RemoteException;

    Object unreadable() throws RemoteException;

    Service self() throws RemoteException;

    boolean isSelf(Service other) throws RemoteException;

    int countDown(Service other, int left) throws RemoteException;

    int call(Counter counter) throws RemoteException;

    void keep(String name, Counter counter) throws RemoteException;

    Counter kept(String name) throws RemoteException;

    Counter make(Kind kind) throws RemoteException;

    boolean unexportLast() throws RemoteException;

    boolean unexportSelfIfIdle() throws RemoteException;

    Service filtered() throws RemoteException;

    /** Its stub names this host, and its sockets have a read time-out. */
    Service impatient(String host) throws RemoteException;

    String clientHost() throws Exception;

    boolean startsDaemons() throws RemoteException;

    /** Sleeps, and says whether that was interrupted. */
    boolean nap(int millis) throws RemoteException;

    Counter session(String name) throws RemoteException;

    int timesUnreferenced(String name) throws RemoteException;

    boolean isCollected(String name) throws RemoteException;

    /** Code to run in the server. */
    interface Task extends java.io.Serializable {
        Object run() throws Exception;
    }

    Object run(Task task) throws Exception;
}
