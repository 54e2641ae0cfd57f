package karmi.reference.internal.call;

import java.io.ObjectInputFilter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.internal.CallDeadline;
import karmi.reference.spi.ExternalListener;
import karmi.serial.ValueOutput;
import karmi.transport.Link;
import karmi.transport.Technology;
import karmi.transport.spi.MemoryLink;
import org.jspecify.annotations.Nullable;

/** What the access layer needs of an endpoint to behave as RMI does. */
public final class Hosting {
    private Hosting() {}

    private static EndpointState nodeOf(Endpoint endpoint) {
        return ((RemotePeer) endpoint.self()).node;
    }

    /** How many requests this thread has sent through the endpoint. Each is one round trip. */
    public static long requestsSent(Endpoint endpoint) {
        LogicalThread strand = nodeOf(endpoint).strands.peekCurrent();
        return strand == null ? 0 : strand.requests;
    }

    /** Takes links that were accepted elsewhere. They go through the handshake like any other. */
    public static Consumer<Link> door(Endpoint endpoint) {
        return nodeOf(endpoint).doorman;
    }

    /** As {@link #door}, and the calls that come over the link are known by this entrance. */
    public static void admit(Endpoint endpoint, Link link, ExternalListener entrance) {
        nodeOf(endpoint).doorman.accept(link, entrance);
    }

    /** Lets in clients, and calls servers, that do not prove the secret. */
    public static void openToAnyone(Endpoint endpoint) {
        nodeOf(endpoint).settings().handshake().openToAnyone();
    }

    /** Keeps interrupts from travelling with calls, and makes serving threads daemons. Call it before the first call. */
    public static void keepThreadsApart(Endpoint endpoint) {
        nodeOf(endpoint).strands.apart = true;
    }

    /** Takes the place of the builder's context class loader in messages. Call it before the first call. */
    public static void resolveClassesWith(Endpoint endpoint, ClassLoader loader) {
        EndpointState node = nodeOf(endpoint);
        node.serial = node.settings().serial().withClassLoader(loader);
    }

    /** Gives each call to this peer a deadline, from the moment that it has a connection. */
    public static void limitCalls(Peer peer, Duration limit) {
        ((RemotePeer) peer).callLimit = limit;
    }

    /** The technology as the endpoint's builder would have keyed it. */
    public static Technology keyed(Endpoint endpoint, Technology technology) {
        return technology.keyed(nodeOf(endpoint).settings().handshake().keyFor(technology.scheme()));
    }

    /** Takes the place of {@link Endpoint#export} for a layer that chooses its own numbers, which must be positive. */
    public static void export(Endpoint endpoint, long objectNumber, Object target) {
        nodeOf(endpoint).objects().put(objectNumber, target);
    }

    /** A peer with technologies of its own, which {@link Endpoint#peer} does not know. It lasts until {@link #forget}. */
    public static Peer newPeer(Endpoint endpoint, String name, List<String> addresses, List<Technology> technologies) {
        return nodeOf(endpoint).unlistedPeer(name, addresses, technologies);
    }

    /** Has a peer of {@link #newPeer} closed once its calls have ended. */
    public static void forget(Peer peer) {
        ((RemotePeer) peer).forgotten = !peer.isSelf();
    }

    /** Closes the idle connections to a peer that has dropped its session, so that the next call connects anew. */
    public static void dropStaleConnections(Peer peer) {
        ((RemotePeer) peer).dropStaleConnections();
    }

    /** Whether the context is in the middle of writing its request or reply. */
    public static boolean isWriting(ValueOutput context) {
        return context instanceof AbstractCall<?> call && call.phase == AbstractCall.Phase.WRITING;
    }

    /** Gives a filter to the call that this thread is serving, and returns false if that has been read without it. */
    public static boolean filterArguments(Endpoint endpoint, ObjectInputFilter filter) {
        ServerCall call = served(endpoint);
        if (call != null && call.phase == AbstractCall.Phase.READING) {
            call.connection.decoder.setFilter(filter);
            call.filter = filter;
        }
        return call != null && filter.equals(call.filter);
    }

    /** That of the call which this thread is serving, if there is one and it came by one. */
    public static @Nullable ExternalListener entrance(Endpoint endpoint) {
        ServerCall call = served(endpoint);
        return call == null ? null : call.connection.visit.entrance;
    }

    /** Whether this thread is serving a call from its own JVM. */
    public static boolean isServingOwnJvm(Endpoint endpoint) {
        ServerCall call = served(endpoint);
        return call != null && call.connection.link instanceof MemoryLink;
    }

    public static boolean isServing(Endpoint endpoint) {
        return served(endpoint) != null;
    }

    /** Where the call comes from that this thread is serving: the unspecified address if that is unknown, or null without one. */
    public static @Nullable InetAddress clientAddress(Endpoint endpoint) {
        ServerCall call = served(endpoint);
        if (call == null) {
            return null;
        }
        return call.connection.client != null ? call.connection.client : new InetSocketAddress(0).getAddress();
    }

    private static @Nullable ServerCall served(Endpoint endpoint) {
        LogicalThread strand = nodeOf(endpoint).strands.peekCurrent();
        AbstractCall<?> call = strand == null ? null : strand.top();
        while (call != null && !(call instanceof ServerCall)) {
            call = call.below;
        }
        return (ServerCall) call;
    }

    /** Runs code whose calls through this endpoint must all have ended after so long. */
    public static <T> T within(Endpoint endpoint, Duration limit, Callable<T> body) throws Exception {
        LogicalThreadTable strands = nodeOf(endpoint).strands;
        return under(strands, CallDeadline.earlier(strands.deadline.get(), CallDeadline.after(limit)), body);
    }

    /** Wraps code that another thread is to run, so that it has the deadline that this thread has now. */
    public static <T> Callable<T> underThisDeadline(Endpoint endpoint, Callable<T> body) {
        LogicalThreadTable strands = nodeOf(endpoint).strands;
        CallDeadline deadline = strands.scopedDeadline();
        return deadline == null ? body : () -> under(strands, deadline, body);
    }

    private static <T> T under(LogicalThreadTable strands, CallDeadline deadline, Callable<T> body) throws Exception {
        CallDeadline outer = strands.deadline.get();
        strands.hasDeadlines = true;
        strands.deadline.set(deadline);
        try {
            return body.call();
        } finally {
            strands.deadline.set(outer);
        }
    }
}
