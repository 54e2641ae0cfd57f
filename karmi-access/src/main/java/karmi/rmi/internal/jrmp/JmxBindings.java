package karmi.rmi.internal.jrmp;

import java.rmi.AlreadyBoundException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import karmi.rmi.internal.net.ServerPort;
import org.jspecify.annotations.Nullable;

/**
 * A registry's names, of which the JDK's clients see only the JMX connectors. Those are kept in a registry of the JDK on the
 * same port, which does not exist until the program makes a connector. Anyone on this host can bind names there without the
 * secret, so KaRMI's clients are shown nothing of it but connectors.
 */
public final class JmxBindings implements Registry {
    private static final String CONNECTOR = "javax.management.remote.rmi.RMIServerImpl_Stub";

    private final Registry names;
    private final ServerPort port;

    /** Written under this object's lock. */
    private volatile @Nullable Registry connectors;

    public JmxBindings(Registry names, ServerPort port) {
        this.names = names;
        this.port = port;
    }

    /** Lets the JDK's clients in. */
    public synchronized Registry open() throws RemoteException {
        Registry known = connectors != null ? connectors : JrmpSocketFactory.createRegistry(port);
        connectors = known;
        return known;
    }

    public synchronized void close() {
        if (connectors != null) {
            JrmpSocketFactory.unexport(connectors, true);
        }
    }

    private static boolean isConnector(@Nullable Remote stub) {
        return stub != null && stub.getClass().getName().equals(CONNECTOR);
    }

    private @Nullable Remote connector(String name) throws RemoteException {
        Registry known = connectors;
        try {
            Remote found = known == null ? null : known.lookup(name);
            return isConnector(found) ? found : null;
        } catch (NotBoundException e) {
            return null;
        }
    }

    @Override
    public Remote lookup(String name) throws RemoteException, NotBoundException {
        try {
            return names.lookup(name);
        } catch (NotBoundException e) {
            Remote connector = connector(name);
            if (connector == null) {
                throw e;
            }
            return connector;
        }
    }

    @Override
    public synchronized void bind(String name, Remote obj) throws RemoteException, AlreadyBoundException {
        if (connector(name) != null) {
            throw new AlreadyBoundException(name);
        }
        names.bind(name, obj);
        if (isConnector(obj)) {
            rebind(name, obj);
        }
    }

    @Override
    public synchronized void rebind(String name, Remote obj) throws RemoteException {
        if (isConnector(obj)) {
            open().rebind(name, obj);
            remove(names, name);
        } else {
            names.rebind(name, obj);
            removeConnector(name);
        }
    }

    @Override
    public synchronized void unbind(String name) throws RemoteException, NotBoundException {
        boolean wasConnector = removeConnector(name);
        if (!remove(names, name) && !wasConnector) {
            throw new NotBoundException(name);
        }
    }

    private boolean removeConnector(String name) throws RemoteException {
        return connector(name) != null && remove(open(), name);
    }

    private static boolean remove(Registry from, String name) throws RemoteException {
        try {
            from.unbind(name);
            return true;
        } catch (NotBoundException e) {
            return false;
        }
    }

    @Override
    public String[] list() throws RemoteException {
        Set<String> all = new LinkedHashSet<>(Arrays.asList(names.list()));
        Registry known = connectors;
        for (String name : known == null ? new String[0] : known.list()) {
            if (connector(name) != null) {
                all.add(name);
            }
        }
        return all.toArray(new String[0]);
    }
}
