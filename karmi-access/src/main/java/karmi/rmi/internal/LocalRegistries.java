package karmi.rmi.internal;

import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.rmi.server.ExportException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import karmi.access.internal.generate.StubClass;
import karmi.reference.spi.GuardedTarget;
import karmi.rmi.internal.jrmp.JmxBindings;
import karmi.rmi.internal.jrmp.JrmpSocketFactory;
import karmi.rmi.internal.marshal.RegistryFilter;
import karmi.rmi.internal.net.LocalAddresses;
import karmi.rmi.internal.net.ServerAddress;
import karmi.rmi.internal.net.ServerPort;
import karmi.rmi.internal.registry.RegistryBindings;
import karmi.rmi.internal.registry.RegistryView;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** This JVM's registries. All have one well-known number, and the port by which a call came decides which it gets. */
public final class LocalRegistries implements GuardedTarget {
    static final long NUMBER = 1;

    /** The ports of the registries that JMX connectors of this JVM are to be bound in. They need not exist yet. */
    private static final Set<Integer> JMX_PORTS = ConcurrentHashMap.newKeySet();

    private final RmiEndpoint rmi;
    private final Map<Integer, Hosted> byPort = new ConcurrentHashMap<>();

    /** One registry. Being listed here keeps it from being collected. */
    final class Hosted {
        private final int port;
        private final Registry names;
        private final Registry forCreator;
        private final Registry forClients;

        private Hosted(int port, Registry names) {
            this.port = port;
            this.names = names;
            forCreator = new RegistryView(names, port, null);
            forClients = new RegistryView(names, port, rmi.network);
        }

        Registry forClients() {
            return forClients;
        }

        void serveJmx() throws RemoteException {
            if (names instanceof JmxBindings bindings) {
                bindings.open();
            }
        }

        void close() {
            byPort.remove(port);
            if (rmi.options.jrmp()) {
                JrmpSocketFactory.unexport(names, true);
            } else {
                ((JmxBindings) names).close();
            }
        }
    }

    LocalRegistries(RmiEndpoint rmi) {
        this.rmi = rmi;
        rmi.exports().offer(NUMBER, this, Registry.class);
    }

    public Registry locate(@Nullable String host, int port, @Nullable RMIClientSocketFactory csf) {
        ServerAddress address =
                ServerAddress.ofPort(host == null || host.isEmpty() ? LocalAddresses.localHost() : host, port, csf);
        return (Registry) new StubReference(rmi.routes.to(address), NUMBER, stubClass(), null, null, false).programStub;
    }

    public Registry create(int portNumber, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory ssf)
            throws RemoteException {
        StubClass stubClass = stubClass();
        RegistryFilter.FILTER.configure();
        synchronized (rmi.exports()) {
            ServerPort port = rmi.network.acquire(portNumber, csf, ssf);
            try {
                if (byPort.containsKey(port.number())) {
                    throw new ExportException("This JVM has a registry on port " + port.number() + " already");
                }
                // The JDK's protocol is served by the JDK's registry alone, which therefore keeps the names for both.
                Hosted hosted = new Hosted(
                        port.number(),
                        rmi.options.jrmp()
                                ? JrmpSocketFactory.createRegistry(port)
                                : new JmxBindings(new RegistryBindings(), port));
                if (JMX_PORTS.contains(port.number())) {
                    hosted.serveJmx();
                }
                rmi.exports().add(hosted.forCreator, stubClass, null, port, null, null, hosted);
                byPort.put(port.number(), hosted);
                port.open();
                return hosted.forCreator;
            } catch (RemoteException | RuntimeException | Error e) {
                rmi.network.release(port);
                throw e;
            }
        }
    }

    /** Lets the JDK's clients find the JMX connectors in this JVM's registry on a port. */
    public static void serveJmx(int port) throws RemoteException {
        JMX_PORTS.add(port);
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        Hosted hosted = rmi == null ? null : rmi.registries().byPort.get(port);
        if (hosted != null) {
            hosted.serveJmx();
        }
    }

    /** The factory with which the JDK can export on a port that KaRMI has taken, or else the given one. */
    public static @Nullable RMIServerSocketFactory sharing(
            int port, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory ssf) {
        RmiEndpoint rmi = RmiEndpoint.ifStarted();
        ServerPort taken = rmi == null || port == 0 ? null : rmi.network.find(port, csf, ssf);
        return taken != null ? JrmpSocketFactory.of(taken) : ssf;
    }

    private static StubClass stubClass() {
        return StubClass.of(List.of(Registry.class));
    }

    @Override
    public Object enter() {
        rmi.filterUnprovenCallers();
        int port = rmi.network.arrivalPort();
        Hosted hosted = byPort.get(port);
        if (hosted == null) {
            throw new CallException(
                    CallException.Reason.NO_SUCH_OBJECT, false, "The server has no registry on port " + port, null);
        }
        return hosted.forClients;
    }

    @Override
    public void leave() {}
}
