package karmi.rmi;

import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import karmi.rmi.internal.RmiEndpoint;
import org.jspecify.annotations.Nullable;

/** Makes and finds registries as {@link java.rmi.registry.LocateRegistry} does. */
public final class LocateRegistry {
    private LocateRegistry() {}

    public static Registry getRegistry() throws RemoteException {
        return getRegistry(null, Registry.REGISTRY_PORT);
    }

    public static Registry getRegistry(int port) throws RemoteException {
        return getRegistry(null, port);
    }

    public static Registry getRegistry(@Nullable String host) throws RemoteException {
        return getRegistry(host, Registry.REGISTRY_PORT);
    }

    public static Registry getRegistry(@Nullable String host, int port) throws RemoteException {
        return getRegistry(host, port, null);
    }

    /**
     * Makes a stub, without connecting. It calls whichever registry has that port at the time of each call.
     *
     * @param host null or empty for this host
     * @param port 0 or less for 1099
     */
    public static Registry getRegistry(@Nullable String host, int port, @Nullable RMIClientSocketFactory csf)
            throws RemoteException {
        return RmiEndpoint.get().registries().locate(host, port > 0 ? port : Registry.REGISTRY_PORT, csf);
    }

    public static Registry createRegistry(int port) throws RemoteException {
        return createRegistry(port, null, null);
    }

    /**
     * Starts a registry, which lasts until it is unexported but does not keep the JVM alive.
     *
     * @throws java.rmi.server.ExportException if the port is busy, or has a registry already
     */
    public static Registry createRegistry(
            int port, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory ssf)
            throws RemoteException {
        return RmiEndpoint.get().registries().create(port, csf, ssf);
    }
}
