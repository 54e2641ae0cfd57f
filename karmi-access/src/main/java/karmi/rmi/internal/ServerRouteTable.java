package karmi.rmi.internal;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.rmi.server.RMIClientSocketFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.reference.Peer;
import karmi.reference.spi.PeerControl;
import karmi.rmi.internal.net.ServerAddress;
import org.jspecify.annotations.Nullable;

/** The routes that stubs use. One that none uses any more is closed, so a server can outlive any number of clients. */
final class ServerRouteTable {
    private final RmiEndpoint rmi;
    private final Map<Object, WeakReference<ServerRoute>> known = new ConcurrentHashMap<>();
    private final Cleaner cleaner = Cleaner.create();

    ServerRouteTable(RmiEndpoint rmi) {
        this.rmi = rmi;
    }

    ServerRoute to(ServerAddress address) {
        return to(address.text(), address.csf());
    }

    ServerRoute to(String address, @Nullable RMIClientSocketFactory csf) {
        Object key = csf == null ? address : List.of(address, csf.getClass(), csf);
        ServerRoute route = find(key);
        return route != null ? route : add(key, ServerAddress.parse(address, csf));
    }

    private @Nullable ServerRoute find(Object key) {
        WeakReference<ServerRoute> reference = known.get(key);
        return reference == null ? null : reference.get();
    }

    private synchronized ServerRoute add(Object key, ServerAddress address) {
        ServerRoute route = find(key);
        if (route == null) {
            route = new ServerRoute(rmi, address);
            WeakReference<ServerRoute> reference = new WeakReference<>(route);
            known.put(key, reference);
            Peer peer = route.callPeer;
            cleaner.register(route, () -> {
                known.remove(key, reference);
                PeerControl.of(peer).forget();
            });
        }
        return route;
    }
}
