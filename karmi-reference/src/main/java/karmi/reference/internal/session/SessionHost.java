package karmi.reference.internal.session;

import java.net.InetAddress;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.spi.ClusterMembership;
import karmi.transport.Link;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/** The part of an endpoint that its sessions use. The subclass has the connections and the logical threads. */
public abstract class SessionHost {
    /** Its member number in a cluster, and otherwise random. */
    public final long id;

    public final ConnectionAcceptor acceptor = new ConnectionAcceptor(this);

    /** Set when memory was lacking for a call or a link. Any thread may set it, and that allocates nothing. */
    public volatile boolean memoryShort;

    private final EndpointSettings settings;
    private volatile @Nullable DirectLinks directLinks;

    protected SessionHost(EndpointSettings settings) {
        this.settings = settings;
        ClusterMembership membership = settings.membership();
        this.id = membership != null ? membership.self() : Entropy.nextLong();
    }

    public final EndpointSettings settings() {
        return settings;
    }

    public final String name() {
        return settings.name();
    }

    public final synchronized DirectLinks directLinks() {
        DirectLinks links = directLinks;
        if (links == null) {
            links = new DirectLinks();
            directLinks = links;
        }
        return links;
    }

    /** Null until the first direct link is wanted. */
    public final @Nullable DirectLinks directLinksIfAny() {
        return directLinks;
    }

    public abstract boolean isClosed();

    /** Makes sure that heartbeats are sent and silence is noticed, and that {@link #now} advances. */
    protected abstract void startHeartbeats();

    /** A coarse clock, in nanoseconds, by which silence is measured. */
    protected abstract long now();

    /** That of the call for which this thread is connecting, if it has one. */
    protected abstract @Nullable CallDeadline connectDeadline();

    /** Makes the server's end of a connection, which no thread reads until it is bound. */
    protected abstract ServerSession.Connection newConnection(
            ServerSession session, Link link, int number, String peerName, @Nullable InetAddress client);

    /** The Java thread on which a logical thread began has died. */
    protected abstract void threadEnded(LogicalThreadId thread);

    /** A client has given up a logical thread, which may live on elsewhere. */
    protected abstract void threadReleased(LogicalThreadId thread, ServerSession session);

    /** A client has gone, and will report no thread's end. */
    protected abstract void sessionEnded(ServerSession session);
}
