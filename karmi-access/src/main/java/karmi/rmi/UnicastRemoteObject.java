package karmi.rmi;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RemoteServer;
import java.rmi.server.RemoteStub;
import java.rmi.server.ServerCloneException;
import java.rmi.server.ServerNotActiveException;
import karmi.rmi.internal.RmiEndpoint;
import karmi.rmi.internal.ServerRef;
import org.jspecify.annotations.Nullable;

/**
 * Exports objects as {@link java.rmi.server.UnicastRemoteObject} does. Port 0 is any free port, and a null factory means
 * plain sockets. An exported object keeps the JVM alive until it is unexported or collected.
 */
public class UnicastRemoteObject extends RemoteServer {
    private static final long serialVersionUID = 1L;

    private final int port;

    @SuppressWarnings("serial") // As in the JDK, an object is serializable only if its factories are.
    private final @Nullable RMIClientSocketFactory csf;

    @SuppressWarnings("serial")
    private final @Nullable RMIServerSocketFactory ssf;

    protected UnicastRemoteObject() throws RemoteException {
        this(0);
    }

    protected UnicastRemoteObject(int port) throws RemoteException {
        this(port, null, null);
    }

    @SuppressWarnings("this-escape") // That is its purpose.
    protected UnicastRemoteObject(int port, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory ssf)
            throws RemoteException {
        this.port = port;
        this.csf = csf;
        this.ssf = ssf;
        exportObject(this, port, csf, ssf);
    }

    /**
     * Exports an object whose class {@code Foo} has a class {@code Foo_Stub} from the stub compiler rmic.
     *
     * @deprecated Use {@link #exportObject(Remote, int)}.
     */
    @Deprecated
    @SuppressWarnings({"deprecation", "InlineMeSuggester"})
    public static RemoteStub exportObject(Remote obj) throws RemoteException {
        return (RemoteStub) exported(obj, RmiEndpoint.get().exports().exportWithRmicStub(obj));
    }

    public static Remote exportObject(Remote obj, int port) throws RemoteException {
        return exportObject(obj, port, null, null, null);
    }

    public static Remote exportObject(
            Remote obj, int port, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory ssf)
            throws RemoteException {
        return exportObject(obj, port, csf, ssf, null);
    }

    public static Remote exportObject(Remote obj, int port, @Nullable ObjectInputFilter filter) throws RemoteException {
        return exportObject(obj, port, null, null, filter);
    }

    /**
     * Makes an object callable, and returns its stub.
     *
     * @param filter for the arguments of its calls, in place of the JVM's
     * @throws java.rmi.server.ExportException if it is exported already, the port is busy, or a remote method does not
     *     declare {@code RemoteException}
     */
    public static Remote exportObject(
            Remote obj,
            int port,
            @Nullable RMIClientSocketFactory csf,
            @Nullable RMIServerSocketFactory ssf,
            @Nullable ObjectInputFilter filter)
            throws RemoteException {
        return exported(obj, RmiEndpoint.get().exports().export(obj, port, csf, ssf, filter));
    }

    private static Remote exported(Remote obj, Remote stub) {
        if (obj instanceof UnicastRemoteObject unicast) {
            unicast.standFor(stub);
        }
        return stub;
    }

    /** Gives it the equality, hash code and text of this stub. A cached copy gets them by reflection. */
    private void standFor(Remote stub) {
        ref = new ServerRef(stub);
    }

    /** Makes later calls fail, and returns true. Without {@code force}, it returns false instead while a call runs. */
    public static boolean unexportObject(Remote obj, boolean force) throws NoSuchObjectException {
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        if (rmi == null || rmi.exports().stubFor(obj) == null) {
            return java.rmi.server.UnicastRemoteObject.unexportObject(obj, force);
        }
        return rmi.exports().unexport(obj, force);
    }

    /** The stub of an object that this class or the JDK's has exported. A stub stands for itself. */
    public static Remote toStub(Remote obj) throws NoSuchObjectException {
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        Remote stub = rmi == null ? null : rmi.exports().stubFor(obj);
        if (stub != null) {
            return stub;
        }
        return RmiEndpoint.isStub(obj) ? obj : RemoteServer.toStub(obj);
    }

    /** The IP address of the client whose call this thread is running. */
    public static String getClientHost() throws ServerNotActiveException {
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        String host = rmi == null ? null : rmi.clientHost();
        return host != null ? host : RemoteServer.getClientHost();
    }

    /** A clone is exported as an object of its own. */
    @Override
    public Object clone() throws CloneNotSupportedException {
        UnicastRemoteObject clone = (UnicastRemoteObject) super.clone();
        try {
            exportObject(clone, port, csf, ssf);
        } catch (RemoteException e) {
            throw new ServerCloneException("Cannot export the clone", e);
        }
        return clone;
    }

    /** The JDK's RMI streams would send a stub in place of an object of their own, so a copy would be a wrong answer. */
    private void writeObject(ObjectOutputStream out) throws IOException {
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        if (out.getClass().getModule() == Remote.class.getModule()
                && rmi != null
                && rmi.exports().stubFor(this) != null) {
            throw new NotSerializableException(
                    getClass().getName() + " is exported by KaRMI, and the JDK cannot pass it"
                            + " by reference; pass UnicastRemoteObject.toStub(it), or run with -Dkarmi.jrmp=true");
        }
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        exportObject(this, port, csf, ssf);
    }
}
