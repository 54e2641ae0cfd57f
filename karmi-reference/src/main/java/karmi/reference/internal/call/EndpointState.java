package karmi.reference.internal.call;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import karmi.reference.Peer;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.internal.ObjectTable;
import karmi.reference.internal.session.DirectLinks;
import karmi.reference.internal.session.ServerSession;
import karmi.reference.internal.session.SessionHost;
import karmi.reference.spi.ClusterControl;
import karmi.reference.spi.EndpointControl;
import karmi.reference.spi.LendingPolicy;
import karmi.reference.spi.MessageHooks;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Operation;
import karmi.transport.Technology;
import org.jspecify.annotations.Nullable;

/** The state of an endpoint: its listeners, peers, exported objects and logical threads. */
public final class EndpointState extends SessionHost {
    final LogicalThreadTable threads;
    final LivenessMonitor liveness;
    volatile @Nullable MessageHooks hooks;

    private final List<Listener> listeners = new ArrayList<>();
    private final RemotePeer self;
    private final ObjectTable objects = new ObjectTable();
    private volatile boolean closed;

    /** By each of their addresses. Guarded by itself. */
    private final Map<String, RemotePeer> peers = new HashMap<>();

    /** Those of {@link EndpointControl#newPeer} and {@link ClusterControl#newMember}. Guarded by {@link #peers}. */
    private final Set<RemotePeer> unlisted = new HashSet<>();

    public EndpointState(EndpointSettings settings) {
        super(settings);
        this.threads = new LogicalThreadTable(this);
        this.liveness = new LivenessMonitor(this);
        List<String> addresses = new ArrayList<>();
        int left = settings.technologies().size();
        for (Technology technology : settings.technologies()) {
            left--;
            try {
                Listener listener = technology.listen(acceptor);
                listeners.add(listener);
                addresses.add(listener.address());
            } catch (IOException e) {
                if (!settings.allRequired() && (left > 0 || !listeners.isEmpty())) {
                    continue;
                }
                closeListeners();
                throw new UncheckedIOException(
                        "Cannot listen with " + technology.scheme() + " on " + name() + ": " + e.getMessage(), e);
            }
        }
        self = new RemotePeer(this, name(), List.copyOf(addresses), List.of(), true);
        for (String address : addresses) {
            peers.put(address, self);
        }
    }

    public Peer self() {
        return self;
    }

    public EndpointControl newControl() {
        return new EndpointController(this);
    }

    /** Null unless the endpoint is a member of a cluster. */
    public @Nullable ClusterControl newClusterControl() {
        return settings().membership() == null ? null : new ClusterController(this);
    }

    public ObjectTable objects() {
        return objects;
    }

    @Nullable
    Object find(long objectNumber) {
        return objectNumber < 0 && settings().policy() instanceof LendingPolicy lender
                ? lender.target(objectNumber)
                : objects.find(objectNumber);
    }

    public Peer peer(String name, List<String> addresses) {
        synchronized (peers) {
            for (String address : addresses) {
                RemotePeer known = peers.get(address);
                if (known != null) {
                    return known;
                }
            }
            RemotePeer peer = new RemotePeer(
                    this, name, List.copyOf(addresses), settings().technologies(), false);
            for (String address : addresses) {
                peers.put(address, peer);
            }
            return peer;
        }
    }

    RemotePeer unlistedPeer(String name, List<String> addresses, List<Technology> technologies) {
        RemotePeer peer = new RemotePeer(this, name, List.copyOf(addresses), List.copyOf(technologies), false);
        synchronized (peers) {
            unlisted.add(peer);
        }
        // It is what removes the peer.
        liveness.needed();
        return peer;
    }

    RemotePeer member(String name, Supplier<List<String>> addresses) {
        RemotePeer peer = new RemotePeer(this, name, settings().technologies(), false, addresses);
        synchronized (peers) {
            unlisted.add(peer);
        }
        return peer;
    }

    void remove(RemotePeer peer) {
        synchronized (peers) {
            unlisted.remove(peer);
        }
        peer.close();
    }

    Set<RemotePeer> peers() {
        synchronized (peers) {
            Set<RemotePeer> all = new HashSet<>(peers.values());
            all.addAll(unlisted);
            all.add(self);
            return all;
        }
    }

    Throwable translate(Throwable thrown) {
        UnaryOperator<Throwable> translator = settings().translator();
        boolean ours = thrown instanceof CopyException || thrown instanceof CallException;
        return ours && translator != null ? translator.apply(thrown) : thrown;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    protected void startHeartbeats() {
        liveness.needed();
    }

    @Override
    protected long now() {
        return liveness.now();
    }

    @Override
    protected @Nullable CallDeadline connectDeadline() {
        return threads.connectDeadline();
    }

    @Override
    protected ServerSession.Connection newConnection(
            ServerSession session, Link link, int number, String peerName, @Nullable InetAddress client) {
        return new ServerConnection(this, session, link, number, peerName, client);
    }

    @Override
    protected void threadEnded(LogicalThreadId thread) {
        threads.ended(thread);
    }

    @Override
    protected void threadReleased(LogicalThreadId thread, ServerSession session) {
        threads.released(thread, session);
    }

    @Override
    protected void sessionEnded(ServerSession session) {
        threads.left(session);
    }

    CallException closedException(Operation operation) {
        return new CallException(
                CallException.Reason.CLOSED, false, "Cannot call " + operation + ": " + name() + " is closed", null);
    }

    public void close() {
        closed = true;
        closeListeners();
        for (RemotePeer peer : peers()) {
            peer.close();
        }
        DirectLinks direct = directLinksIfAny();
        if (direct != null) {
            direct.close();
        }
        acceptor.close();
        threads.close();
        threads.freeSleepers();
        liveness.wake();
    }

    private void closeListeners() {
        for (Listener listener : listeners) {
            listener.close();
        }
    }
}
