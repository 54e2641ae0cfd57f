package karmi.rmi.internal;

import java.rmi.Remote;
import java.util.List;
import karmi.access.internal.generate.StubClass;
import karmi.reference.Peer;
import karmi.reference.spi.PeerControl;
import karmi.rmi.internal.cache.CachedCopy;
import karmi.rmi.internal.cache.InvalidationService;
import karmi.rmi.internal.cache.InvalidationWatcher;
import karmi.rmi.internal.dgc.ClientLease;
import karmi.rmi.internal.dgc.LeaseService;
import karmi.rmi.internal.net.ConnectFailureWarning;
import karmi.rmi.internal.net.ServerAddress;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** What all stubs for one port of one server share: its connections, their lease and their cached copies. */
final class ServerRoute implements ClientLease.Server, InvalidationWatcher.Server {
    private static final long LOOK_NANOS = 1_000_000;

    final RmiEndpoint rmi;
    final ServerAddress address;
    final Peer peer;

    /** What the program's calls go to. It is another only for a port of this JVM that has a socket factory. */
    final Peer callPeer;

    final ClientLease<StubReference> lease = new ClientLease<>(this);

    private volatile long looked = System.nanoTime();

    /** True at first, since an earlier route to this address may have been refused. */
    private volatile boolean refused = true;

    /** Null until one of the server's objects is known to be cached. Written under this object's lock. */
    private volatile @Nullable InvalidationWatcher watcher;

    ServerRoute(RmiEndpoint rmi, ServerAddress address) {
        this.rmi = rmi;
        this.address = address;
        this.peer = rmi.network.peerAt(address);
        this.callPeer = rmi.network.callPeerAt(address, peer);
    }

    /** A call into a connection whose server has exited could not tell that it had not run. So it looks first. */
    void beforeCall() {
        long now = System.nanoTime();
        if (now - looked > LOOK_NANOS) {
            PeerControl.of(callPeer).dropStaleConnections();
            looked = now;
        }
    }

    void reached() {
        if (refused) {
            refused = false;
            ConnectFailureWarning.end(address);
        }
    }

    void failed(CallException failure) {
        if (failure.reason() == CallException.Reason.UNREACHABLE
                || failure.reason() == CallException.Reason.WRONG_SECRET) {
            refused = true;
            ConnectFailureWarning.note(address, failure, rmi.options.jrmp(), rmi.failures);
        }
    }

    synchronized InvalidationWatcher watcher() {
        InvalidationWatcher known = watcher != null ? watcher : new InvalidationWatcher(this, rmi.clientCache());
        watcher = known;
        return known;
    }

    @Nullable
    CachedCopy copyOf(long number) {
        InvalidationWatcher known = watcher;
        return known == null ? null : known.find(number);
    }

    @Override
    public LeaseService leaseService() {
        return service(LeaseService.class, LeaseService.NUMBER);
    }

    @Override
    public InvalidationService invalidationService() {
        return service(InvalidationService.class, InvalidationService.NUMBER);
    }

    /** Its calls are not the program's, so their failures warn nobody. */
    private <T extends Remote> T service(Class<T> type, long number) {
        return type.cast(StubClass.of(List.of(type)).create(rmi.exports(), peer.reference(number)));
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
