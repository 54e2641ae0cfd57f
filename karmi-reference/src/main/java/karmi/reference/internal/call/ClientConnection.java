package karmi.reference.internal.call;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.ResumableLink;
import karmi.reference.spi.ClusterControl;
import karmi.serial.ByteSink;
import karmi.transport.Link;
import karmi.transport.Operation;
import karmi.transport.spi.MemoryLink;
import org.jspecify.annotations.Nullable;

/** The caller's end of a connection. The logical thread that took it owns all that is not volatile. */
final class ClientConnection extends CallConnection {
    private static final int LONGEST_NAME = 128 << 10;

    final RemotePeer peer;
    final ClientSession session;

    /** The logical thread that reads this connection at the server. */
    volatile @Nullable LogicalThread boundTo;

    /** Whether it was taken since the last look for idle connections. A stale value does no harm. */
    boolean used = true;

    @Nullable
    ClientCall innermost;

    private final AtomicBoolean taken = new AtomicBoolean(true);
    private final Map<Operation, Integer> operations = new HashMap<>();
    private boolean newOperation;

    ClientConnection(RemotePeer peer, ClientSession session, Link link, int number) {
        super(peer.endpoint, link, number, peer.name(), peer.number());
        this.peer = peer;
        this.session = session;
    }

    boolean tryTake() {
        return !taken.get() && !closed && taken.compareAndSet(false, true);
    }

    boolean isTaken() {
        return taken.get();
    }

    /** See {@link ClusterControl#keepConnections}. */
    boolean isKept() {
        LogicalThread user = boundTo;
        return user != null && user.keeps > 0 && !user.ended;
    }

    void release() {
        used = true;
        taken.set(false);
        peer.pool.released();
    }

    /** Whether a call of this logical thread can go on top of those that the connection has open. */
    boolean canNest(LogicalThread logical, int floor) {
        ClientCall open = innermost;
        return open != null
                && open.logical == logical
                && open.phase == AbstractCall.Phase.RUNNING
                && open.depth >= floor
                && !logical.amongOrphans
                && !closed;
    }

    /** Writes a request's header. Nothing is sent or remembered yet, since the call may still be abandoned. */
    void openRequest(ClientCall call, long objectNumber, Operation operation) {
        Integer known = operations.get(operation);
        newOperation = known == null;
        if (known != null) {
            header(call, objectNumber, 0).putInt(known);
            return;
        }
        byte[] name = operation.name().getBytes(StandardCharsets.UTF_8);
        if (name.length > LONGEST_NAME) {
            throw new IllegalArgumentException(
                    "An operation's name has " + name.length + " bytes, but the limit is " + LONGEST_NAME);
        }
        header(call, objectNumber, name.length).putInt(~name.length).put(name);
    }

    private ByteBuffer header(ClientCall call, long objectNumber, int more) {
        return outbox.open(REQUEST_HEADER + more + ByteSink.MIN_CHUNK)
                .putLong(call.logical.id.origin())
                .putLong(call.logical.id.number())
                .putInt(call.depth)
                .putInt(call.floor)
                .putLong(objectNumber);
    }

    /** Prepares for the request's first frame, and returns the call's number. */
    long startRequest(LogicalThread logical, Operation operation) throws IOException {
        peer.willCall(operation);
        // Every binding is followed by a request and its reply, so the server is never two bindings behind.
        if (boundTo != logical) {
            if (link instanceof MemoryLink memory && memory.received() instanceof ServerConnection server) {
                server.endpoint.threads.bindGuest(server, logical);
            } else {
                session.bind(number, logical.id, logical.daemon);
            }
            boundTo = logical;
        }
        if (newOperation) {
            operations.put(operation, operations.size());
        }
        logical.requests++;
        return ++requests;
    }

    /** Closes it, and has its calls name this cause. */
    void fail(IOException cause) {
        if (link instanceof ResumableLink resumable) {
            resumable.fail(cause);
        }
        close();
    }

    @Override
    void close() {
        boolean first = !closed;
        super.close();
        peer.pool.remove(this);
        if (first) {
            // The server may have no thread reading this connection.
            session.closed(number);
        }
    }
}
