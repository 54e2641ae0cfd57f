package karmi.rmi.internal.registry;

import java.net.InetAddress;
import java.rmi.AccessException;
import java.rmi.AlreadyBoundException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import karmi.rmi.internal.net.LocalAddresses;
import karmi.rmi.internal.net.PortTable;
import org.jspecify.annotations.Nullable;

/** A registry as its creator or its clients see it. Clients on other hosts may only read. */
public final class RegistryView implements Registry {
    private final Registry names;
    private final int port;

    /** Null for the creator, who may bind even while it serves a client of another host. */
    private final @Nullable PortTable clients;

    public RegistryView(Registry names, int port, @Nullable PortTable clients) {
        this.names = names;
        this.port = port;
        this.clients = clients;
    }

    @Override
    public Remote lookup(String name) throws RemoteException, NotBoundException {
        return names.lookup(name);
    }

    @Override
    public String[] list() throws RemoteException {
        return names.list();
    }

    @Override
    public void bind(String name, Remote obj) throws RemoteException, AlreadyBoundException {
        checkLocal("bind");
        names.bind(name, obj);
    }

    @Override
    public void rebind(String name, Remote obj) throws RemoteException {
        checkLocal("rebind");
        names.rebind(name, obj);
    }

    @Override
    public void unbind(String name) throws RemoteException, NotBoundException {
        checkLocal("unbind");
        names.unbind(name);
    }

    private void checkLocal(String action) throws AccessException {
        InetAddress client = clients == null ? null : clients.client();
        if (client != null && !LocalAddresses.isLocal(client)) {
            throw new AccessException("Only the registry's own host may " + action + ", and this call came from "
                    + client.getHostAddress() + ". Run a registry on that host.");
        }
    }

    @Override
    public String toString() {
        return "Registry[port " + port + "]";
    }
}
