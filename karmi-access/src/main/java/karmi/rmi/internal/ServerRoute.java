package karmi.rmi.internal;

import java.util.List;
import karmi.access.internal.generate.StubClass;
import karmi.reference.Peer;
import karmi.reference.spi.PeerControl;
import karmi.rmi.internal.cache.CachedCopy;
import karmi.rmi.internal.cache.InvalidationWatcher;
import karmi.rmi.internal.dgc.ClientLease;
import karmi.rmi.internal.dgc.LeaseService;
import karmi.rmi.internal.net.ConnectFailureWarning;
import karmi.rmi.internal.net.ServerAddress;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** The way to one port of one server, which all its stubs share. */
public final class ServerRoute {
    private static final long LOOK_NANOS = 1_000_000;

    public final Rmi rmi;
    final ServerAddress address;
    public final Peer peer;
    final ClientLease lease = new ClientLease(this);

    private volatile long looked = System.nanoTime();

    /** True at first, since an earlier route to this address may have been refused. */
    private volatile boolean refused = true;

    /** Null until one of the server's objects is known to be cached. Written under this object's lock. */
    private volatile @Nullable InvalidationWatcher watch;

    ServerRoute(Rmi rmi, ServerAddress address) {
        this.rmi = rmi;
        this.address = address;
        this.peer = rmi.network.peerAt(address);
    }

    /** A call into a connection whose server has exited could not tell that it had not run. So it looks first. */
    void beforeCall() {
        long now = System.nanoTime();
        if (now - looked > LOOK_NANOS) {
            PeerControl.of(peer).dropStaleConnections();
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
            ConnectFailureWarning.note(address, failure, rmi);
        }
    }

    synchronized InvalidationWatcher watch() {
        InvalidationWatcher known = watch != null ? watch : new InvalidationWatcher(this);
        watch = known;
        return known;
    }

    @Nullable
    CachedCopy copyOf(long number) {
        InvalidationWatcher known = watch;
        return known == null ? null : known.find(number);
    }

    /** Its calls are not the program's, so their failures warn nobody. */
    public LeaseService landlord() {
        return (LeaseService)
                StubClass.of(List.of(LeaseService.class)).create(rmi.exports(), peer.reference(LeaseService.NUMBER));
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
