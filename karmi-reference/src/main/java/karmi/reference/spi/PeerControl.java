package karmi.reference.spi;

import java.time.Duration;
import java.util.List;
import karmi.reference.Peer;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.call.RemotePeer;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/** A peer, with what a higher layer needs of it beyond its public methods. */
public interface PeerControl extends Peer {
    /** Every peer of an endpoint is one. */
    static PeerControl of(Peer peer) {
        return (RemotePeer) peer;
    }

    /** The peer that a call goes to. The thread must have begun no other since it ended. */
    static PeerControl of(InvocationContext call) {
        return ((ClientCall) call).peer();
    }

    /** That of the endpoint whose peer this is, or null if that is in no cluster. */
    @Nullable
    ClusterMembership membership();

    /** Its member number in a cluster, and otherwise -1. */
    int number();

    /** Connects now, so that the peer's silence is noticed even if it is never called. This waits as a call would. */
    void watch();

    /** The one of its addresses that calls take, or an empty text before the first. */
    String route();

    /** Whether this thread's last call to it went by a link that takes no system call. */
    boolean pollsMemory();

    /** Gives each call to it a deadline, from the moment that the call has a connection. */
    void limitCalls(Duration limit);

    /** Whether a call of this thread to it would have a deadline. */
    boolean hasDeadline();

    /** Closes the idle connections if the peer has dropped its session, so that the next call connects anew. */
    void dropStaleConnections();

    /** Has a peer of {@link EndpointControl#newPeer} closed once its calls have ended. */
    void forget();

    /** The calls to it that are open, or are waiting for a connection. */
    List<OpenCalls.Outgoing> openCalls();
}
