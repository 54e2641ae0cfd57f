package karmi.rmi.spi;

import java.net.MalformedURLException;
import java.rmi.RemoteException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.util.HashMap;
import java.util.Map;
import javax.management.remote.JMXServiceURL;
import karmi.rmi.internal.LocalRegistries;
import karmi.rmi.internal.registry.RegistryUrl;
import org.jspecify.annotations.Nullable;

/** A JMX connector stays on the JDK's RMI, but may use a registry and a port that are KaRMI's. */
public final class JmxConnectors {
    private static final String JNDI = "/jndi/";
    private static final String CLIENT_FACTORY = "jmx.remote.rmi.client.socket.factory";
    private static final String SERVER_FACTORY = "jmx.remote.rmi.server.socket.factory";

    private JmxConnectors() {}

    /** Comes before a connector server is made, and gives the environment to make it with. */
    public static @Nullable Map<String, ?> prepare(@Nullable JMXServiceURL url, @Nullable Map<String, ?> environment)
            throws RemoteException {
        if (url == null || !url.getProtocol().equals("rmi")) {
            return environment;
        }
        Map<String, @Nullable Object> settings = environment == null ? new HashMap<>() : new HashMap<>(environment);
        if (url.getURLPath().startsWith(JNDI)) {
            String name = url.getURLPath().substring(JNDI.length());
            Object provider =
                    settings.getOrDefault("java.naming.provider.url", System.getProperty("java.naming.provider.url"));
            openRegistry(name.startsWith("rmi:") ? name : String.valueOf(provider));
        }
        RMIServerSocketFactory given = settings.get(SERVER_FACTORY) instanceof RMIServerSocketFactory ssf ? ssf : null;
        RMIServerSocketFactory shared = LocalRegistries.sharing(
                url.getPort(), settings.get(CLIENT_FACTORY) instanceof RMIClientSocketFactory csf ? csf : null, given);
        if (shared == given) {
            return environment;
        }
        settings.put(SERVER_FACTORY, shared);
        return settings;
    }

    private static void openRegistry(String url) throws RemoteException {
        try {
            if (url.startsWith("rmi:")) {
                // JNDI takes names that are no URL's path.
                int path = url.startsWith("rmi://") ? url.indexOf('/', "rmi://".length()) : -1;
                LocalRegistries.serveJmx(RegistryUrl.parse(path < 0 ? url : url.substring(0, path + 1))
                        .port());
            }
        } catch (MalformedURLException e) {
            // The connector says so when it starts.
        }
    }
}
