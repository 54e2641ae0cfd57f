package karmi.reference.internal.call;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import karmi.reference.RemoteReference;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.PeerConnector;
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
    public final EndpointState endpoint;
    final ConnectionPool pool = new ConnectionPool(this);

    /** See {@link #limitCalls}. */
    volatile @Nullable Duration callLimit;

    /** See {@link #forget}. */
    volatile boolean forgotten;

    RemotePeer(
            EndpointState endpoint, String name, List<String> addresses, List<Technology> technologies, boolean self) {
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

    ClientConnection connect() throws IOException {
        return connect(this);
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
            return peer.endpoint.threads.current().beginCall(peer, objectNumber, operation);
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
