package karmi.rmi.internal.net;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.rmi.server.ExportException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RMISocketFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.spi.ExternalListener;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.ServedCall;
import karmi.rmi.internal.config.NeutralContext;
import karmi.transport.Link;
import karmi.transport.Technology;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/** An endpoint's ports, and how it connects to those of others. */
public final class PortTable {
    private static final int NO_PORT = -1;

    /** Tells this run of this JVM from every other. */
    final long identity = Entropy.nextLong() | 1;

    final TransportChoice transports;
    final PortTls tls;
    private final Endpoint endpoint;
    private final ProtocolDetector detector = new ProtocolDetector(this);
    private final Map<String, InetAddress> ownAddresses = new ConcurrentHashMap<>();

    /** By number. Written under this object's lock, which a socket factory may hold for long. */
    private final Map<Integer, ServerPort> taken = new ConcurrentHashMap<>();

    // Guarded by this.
    private final Map<Object, ServerPort> ports = new HashMap<>();
    private List<String> faster = List.of();

    public PortTable(Endpoint endpoint, String transport, @Nullable Technology provided, PortTls tls)
            throws IOException {
        this.tls = tls;
        this.endpoint = endpoint;
        this.transports = new TransportChoice(endpoint, transport, provided);
    }

    /** Counts one more object on a port, and takes the port if it is the first. */
    public synchronized ServerPort acquire(
            int number, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory given)
            throws ExportException {
        RMIServerSocketFactory ssf = given != null ? given : RMISocketFactory.getSocketFactory();
        Object key = ServerPort.keyOf(number, csf, ssf);
        ServerPort port = ports.get(key);
        try {
            if (port == null) {
                faster = csf == null && ssf == null ? NeutralContext.run(transports::listen) : faster;
                port = new ServerPort(number, csf, ssf, detector);
                ports.put(key, port);
                // Objects that name the number of a port which the system has chosen share it.
                ports.put(port.key(), port);
                taken.put(port.number(), port);
            }
        } catch (BindException e) {
            throw new ExportException("Port already in use: " + number, e);
        } catch (IOException e) {
            throw new ExportException("Listen failed on port: " + number, e);
        }
        port.users++;
        return port;
    }

    /** The port that {@link #acquire} would share, if there is one. */
    public synchronized @Nullable ServerPort find(
            int number, @Nullable RMIClientSocketFactory csf, @Nullable RMIServerSocketFactory given) {
        return ports.get(ServerPort.keyOf(number, csf, given != null ? given : RMISocketFactory.getSocketFactory()));
    }

    /** As in the JDK, a fixed port is given back with its last object, and any other is kept. */
    public synchronized void release(ServerPort port) {
        if (--port.users == 0 && port.requested() != 0) {
            ports.values().removeIf(port::equals);
            taken.remove(port.number(), port);
            port.close();
        }
    }

    /** A program that gives a factory wants every call to go through it, so such a port has no faster way. */
    public synchronized ServerAddress addressOf(ServerPort port) {
        List<String> others = port.hasFactory() ? List.of() : faster;
        return ServerAddress.of(identity, port.number(), others, LocalAddresses.advertised(), port.csf());
    }

    /** A new peer, which lasts until {@link PeerControl#forget}. */
    public Peer peerAt(ServerAddress address) {
        return address.server() == identity ? endpoint.self() : connectorTo(address);
    }

    /** As {@link #peerAt}, for the program's calls. A socket factory has its say in those even within this JVM. */
    public Peer callPeerAt(ServerAddress address, Peer peer) {
        ServerPort own = peer.isSelf() ? taken.get(address.port()) : null;
        return own != null && own.hasFactory() ? connectorTo(address) : peer;
    }

    private Peer connectorTo(ServerAddress address) {
        RMIClientSocketFactory csf = address.csf() != null ? address.csf() : RMISocketFactory.getSocketFactory();
        return new PortConnector(this, address, csf).newPeer(endpoint);
    }

    void admit(Link link, int port) {
        endpoint.control().accept(link, new Arrival(port));
    }

    /** A port that is given back and taken again counts as the same listener. */
    private final class Arrival implements ExternalListener {
        final int port;

        Arrival(int port) {
            this.port = port;
        }

        @Override
        public boolean isOpen() {
            return taken.containsKey(port);
        }
    }

    Link linkToSelf(int port) {
        MemoryLink link = new MemoryLink();
        admit(link.otherEnd(), port);
        return link;
    }

    /** The port by which the call came that this thread is serving, or -1. */
    public int arrivalPort() {
        ServedCall call = endpoint.control().servedCall();
        return call != null && call.listener() instanceof Arrival arrival ? arrival.port : NO_PORT;
    }

    /** Whether that call came by this port, or from this JVM. */
    public boolean cameBy(ServerPort port) {
        ServedCall call = endpoint.control().servedCall();
        return arrivalPort() == port.number() || (call != null && call.isFromOwnJvm());
    }

    /** Where that call comes from, or null without one. Memory has no address, so it gets the one that TCP would show. */
    public @Nullable InetAddress client() {
        ServedCall call = endpoint.control().servedCall();
        InetAddress client = call == null ? null : call.clientAddress();
        if (client == null || !client.isLoopbackAddress() || arrivalPort() != NO_PORT) {
            return client;
        }
        InetAddress own =
                ownAddresses.computeIfAbsent(LocalAddresses.advertised().get(0), LocalAddresses::localAddress);
        return own.isLoopbackAddress() ? client : own;
    }
}
