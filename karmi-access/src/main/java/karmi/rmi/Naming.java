package karmi.rmi;

import java.net.MalformedURLException;
import java.rmi.AlreadyBoundException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.util.Objects;
import karmi.rmi.internal.registry.RegistryUrl;

/**
 * Uses registries by URL, as {@link java.rmi.Naming} does. A URL reads {@code rmi://host:port/name}, and each part may be
 * left out. Only the registry's own host may bind, rebind and unbind.
 */
public final class Naming {
    private Naming() {}

    /** The stub that is bound to the name, or without a name, the registry's. */
    public static Remote lookup(String name) throws NotBoundException, MalformedURLException, RemoteException {
        RegistryUrl url = RegistryUrl.parse(name);
        return url.name().isEmpty() ? registry(url) : registry(url).lookup(url.name());
    }

    public static void bind(String name, Remote obj)
            throws AlreadyBoundException, MalformedURLException, RemoteException {
        RegistryUrl url = RegistryUrl.parse(name);
        registry(url).bind(url.requiredName(), Objects.requireNonNull(obj, "cannot bind to null"));
    }

    public static void rebind(String name, Remote obj) throws RemoteException, MalformedURLException {
        RegistryUrl url = RegistryUrl.parse(name);
        registry(url).rebind(url.requiredName(), Objects.requireNonNull(obj, "cannot bind to null"));
    }

    public static void unbind(String name) throws RemoteException, NotBoundException, MalformedURLException {
        RegistryUrl url = RegistryUrl.parse(name);
        registry(url).unbind(url.requiredName());
    }

    /** All that the registry has bound, each as {@code //host:port/name}. */
    public static String[] list(String name) throws RemoteException, MalformedURLException {
        RegistryUrl url = RegistryUrl.parse(name);
        String[] names = registry(url).list();
        for (int i = 0; i < names.length; i++) {
            names[i] = "//" + url.host() + ":" + url.port() + "/" + names[i];
        }
        return names;
    }

    private static Registry registry(RegistryUrl url) throws RemoteException {
        return LocateRegistry.getRegistry(url.host(), url.port());
    }
}
