package karmi.reference.internal.call;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import karmi.reference.RemoteReference;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.PeerConnector;
import karmi.reference.spi.ClusterMembership;
import karmi.reference.spi.MessageHooks;
import karmi.reference.spi.OpenCalls;
import karmi.transport.CallException;
import karmi.transport.CallException.Reason;
import karmi.transport.InvocationContext;
import karmi.transport.Link;
import karmi.transport.Operation;
import karmi.transport.Technology;
import karmi.transport.spi.security.WrongSecretException;
import org.jspecify.annotations.Nullable;

/** A peer, with the pool of connections that calls to it take. */
public final class RemotePeer extends PeerConnector implements ClientSession.ConnectionFactory<ClientConnection> {
    private static final long FIRST_IDLE_NANOS = TimeUnit.SECONDS.toNanos(2);

    public final EndpointState endpoint;
    final ConnectionPool pool = new ConnectionPool(this);

    /** See {@link #limitCalls}. */
    volatile @Nullable Duration callLimit;

    /** See {@link #forget}. */
    volatile boolean forgotten;

    // Only the liveness monitor uses these. The limit doubles with each closing, so a peer that is called regularly is
    // spared.
    private long lastUsed;
    private long idleLimit = FIRST_IDLE_NANOS;

    RemotePeer(
            EndpointState endpoint, String name, List<String> addresses, List<Technology> technologies, boolean self) {
        // A lambda would be linked during every endpoint's start.
        this(endpoint, name, technologies, self, new Supplier<>() {
            @Override
            public List<String> get() {
                return addresses;
            }
        });
    }

    RemotePeer(
            EndpointState endpoint,
            String name,
            List<Technology> technologies,
            boolean self,
            Supplier<List<String>> addresses) {
        super(endpoint, name, addresses, technologies, self);
        this.endpoint = endpoint;
    }

    @Override
    public RemoteReference reference(long objectNumber) {
        return new Reference(this, objectNumber);
    }

    @Override
    public boolean pollsMemory() {
        return endpoint.threads.current().pollsMemory(this);
    }

    @Override
    public void limitCalls(Duration limit) {
        callLimit = limit;
    }

    @Override
    public boolean hasDeadline() {
        return callLimit != null || endpoint.threads.newDeadline() != null;
    }

    @Override
    public void forget() {
        forgotten = !isSelf();
    }

    @Override
    public List<OpenCalls.Outgoing> openCalls() {
        List<OpenCalls.Outgoing> calls = new ArrayList<>();
        for (LogicalThread logical : endpoint.threads.all()) {
            OpenCalls.Outgoing connecting = logical.connecting;
            if (connecting != null && connecting.peer() == this) {
                calls.add(connecting);
            } else if (logical.top() instanceof ClientCall call && call.connection.peer == this) {
                calls.add(new OpenCalls.Outgoing(this, call.operation(), logical.thread));
            }
        }
        return calls;
    }

    /** Comes before each request, while its connection is held. */
    void willCall(Operation operation) {
        if (!isLasting()) {
            ClusterMembership membership = endpoint.settings().membership();
            if (membership == null || !membership.isStateless(operation)) {
                makeLasting();
            }
        }
    }

    /**
     * Closes surplus connections, and in a cluster an idle session that leaves nothing behind.
     *
     * @param crowded whether an idle session that must last is to give up its connections
     */
    void trim(long now, boolean crowded) {
        if (pool.trim()) {
            lastUsed = now;
        } else if (now - lastUsed > idleLimit
                && endpoint.settings().membership() != null
                && (isLasting() ? crowded && pool.closeUnkept() : closeSessionIfUnused())) {
            idleLimit *= 2;
        }
    }

    @Override
    protected boolean closeAllIfUnused() {
        return pool.closeAllIfUnused();
    }

    ClientConnection connect() throws IOException {
        return connect(this);
    }

    @Override
    public @Nullable ClusterMembership membership() {
        return endpoint.settings().membership();
    }

    @Override
    public ClientConnection newConnection(ClientSession session, Link link, int number) {
        return new ClientConnection(this, session, link, number);
    }

    @Override
    protected boolean hasConnections() {
        return !pool.isEmpty();
    }

    @Override
    protected void closeIdle(ClientSession of) {
        pool.closeIdle(of);
    }

    @Override
    protected void failConnections(@Nullable ClientSession of, IOException cause) {
        for (ClientConnection connection : pool.snapshot()) {
            if (of == null || connection.session == of) {
                connection.fail(cause);
            }
        }
    }

    CallException unreachable(Operation operation, IOException cause) {
        if (endpoint.isClosed()) {
            return endpoint.closedException(operation);
        }
        String message = "Cannot reach " + name() + " for " + operation + ": " + ClientSession.describe(cause);
        Reason reason = cause instanceof WrongSecretException
                ? Reason.WRONG_SECRET
                : cause instanceof CallDeadline.Passed ? Reason.TIMED_OUT : Reason.UNREACHABLE;
        return new CallException(reason, false, message + ". The call has not run.", cause);
    }

    private record Reference(RemotePeer peer, long objectNumber) implements RemoteReference {
        @Override
        public InvocationContext getContext(Operation operation) {
            MessageHooks hooks = peer.endpoint.hooks;
            Object carried = hooks == null ? null : hooks.beforeSend(operation.name(), peer.number());
            ClientCall call = peer.endpoint.threads.current().beginCall(peer, objectNumber, operation);
            call.piggyback = carried;
            return call;
        }

        // A record's own equals and hashCode are linked at first use, which would slow the first call.
        @Override
        public boolean equals(Object other) {
            return other instanceof Reference that && peer == that.peer && objectNumber == that.objectNumber;
        }

        @Override
        public int hashCode() {
            return 31 * peer.hashCode() + Long.hashCode(objectNumber);
        }

        @Override
        public String toString() {
            return "object " + objectNumber + " on " + peer;
        }
    }
}
