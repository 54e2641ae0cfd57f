package karmi.reference.internal.call;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.internal.session.ServerSession;
import karmi.reference.spi.ClusterControl;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.StackReserve;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** A logical thread on one node: its Java thread, and its stack of open calls. Only that thread uses it. */
final class LogicalThread {
    /** How many contexts of each kind are kept, so that deep recursion leaves little behind. */
    private static final int SPARE_CONTEXTS = 16;

    private static final int FEW_PEERS = 16;

    final LogicalThreadId id;
    final boolean daemon;
    final LogicalThreadTable table;
    final WaitLoop waitLoop = new WaitLoop(this);
    final WeakReference<LogicalThread> weakly = new WeakReference<>(this);

    /** The sessions by which the logical thread has come here. Guarded by {@link #table}. */
    final Set<ServerSession> usingSessions = new HashSet<>(2);

    @SuppressWarnings(
            "NullAway.Init") // A serving thread is made for its logical thread, and sets this before it starts.
    volatile Thread thread;

    /** No more calls will come. */
    volatile boolean ended;

    // What its serving thread is to look into once it is idle: that no session uses it any more; that a member
    // has died.
    volatile boolean unused;
    volatile boolean memberDied;

    // See ClusterControl.runAmongOrphans: whether it is inside; and whether it has been, and so is in use on all
    // members.
    boolean amongOrphans;
    boolean soughtOrphans;

    /** For {@link OpenCalls}: the call that is waiting for a connection. */
    volatile OpenCalls.@Nullable Outgoing connecting;

    /** That of the call which is being begun. */
    @Nullable
    CallDeadline deadline;

    /** See {@link ClusterControl#keepConnections}. Only its own thread writes it. */
    volatile int keeps;

    /** How many it has sent from this node. */
    long requests;

    /** The connection that was last used, for each peer that has heard of this logical thread. */
    private final IdentityHashMap<RemotePeer, ClientConnection> connections = new IdentityHashMap<>(2);

    private final ArrayDeque<ClientCall> spareClientCalls = new ArrayDeque<>(2);
    private final ArrayDeque<ServerCall> spareServerCalls = new ArrayDeque<>(2);
    private @Nullable AbstractCall<?> top;
    private int height;
    private int pruneAt = FEW_PEERS;

    LogicalThread(LogicalThreadId id, boolean daemon, LogicalThreadTable table) {
        this.id = id;
        this.daemon = daemon;
        this.table = table;
    }

    ClientCall beginCall(RemotePeer peer, long objectNumber, Operation operation) {
        ClientConnection connection = connections.get(peer);
        StackReserve.check(height, connection != null && connection.link.pollsMemory());
        while (top instanceof ClientCall stale && stale.abandoned) {
            stale.abandon();
        }
        AbstractCall<?> caller = top;
        int depth = 1;
        int floor = 0;
        if (caller != null) {
            depth = caller.depth + 1;
            floor = caller.phase == AbstractCall.Phase.RUNNING ? caller.floor : depth;
            if (caller.phase == AbstractCall.Phase.READING) {
                caller.drain();
            }
        }
        ClientCall call = spareClientCalls.isEmpty() ? new ClientCall(this) : spareClientCalls.removeLast();
        deadline = peer.endpoint.threads.newDeadline();
        if (connection == null || !(connection.canNest(this, floor) || retake(connection))) {
            // An overflow while connecting or binding would damage the session.
            StackReserve.checkAmple();
            connecting = new OpenCalls.Outgoing(peer, operation, thread);
            try {
                connection = peer.pool.take(this, operation);
            } finally {
                connecting = null;
            }
            if (connections.put(peer, connection) == null && connections.size() >= pruneAt) {
                prune();
            }
        }
        call.depth = depth;
        call.floor = floor;
        Duration limit = peer.callLimit;
        call.deadline = limit == null ? deadline : CallDeadline.earlier(deadline, CallDeadline.after(limit));
        call.begin(connection, operation, objectNumber);
        push(call);
        return call;
    }

    /** One thread may call any number of peers that come and go. */
    private void prune() {
        connections.values().removeIf(old -> old.closed && old.peer.forgotten);
        pruneAt = Math.max(FEW_PEERS, 2 * connections.size());
    }

    private boolean retake(ClientConnection connection) {
        return connection.boundTo == this && connection.tryTake();
    }

    /** Runs the request that is waiting on a connection which this logical thread holds. */
    void serve(ServerConnection connection) {
        ServerCall call = spareServerCalls.isEmpty() ? new ServerCall(this) : spareServerCalls.removeLast();
        LogicalThreadTable host = connection.endpoint.threads;
        // Calls that a guest makes through its host's peers are still those of the same logical thread.
        LogicalThread displaced = host == table ? null : host.swapCurrent(this);
        ServingThread idle = top == null && thread instanceof ServingThread serving ? serving : null;
        if (idle != null) {
            idle.serving = true;
        }
        push(call);
        try {
            if (host.apart && call.below != null) {
                call.serveIsolated(connection);
            } else {
                call.serve(connection);
            }
        } finally {
            pop(call);
            if (idle != null) {
                idle.serving = false;
            }
            if (host != table) {
                host.swapCurrent(displaced);
            }
        }
    }

    private void push(AbstractCall<?> call) {
        call.below = top;
        top = call;
        height++;
    }

    void pop(AbstractCall<?> call) {
        unwindTo(call);
        top = call.below;
        height--;
        if (call instanceof ClientCall client) {
            keep(spareClientCalls, client);
        } else {
            keep(spareServerCalls, (ServerCall) call);
        }
    }

    private static <T> void keep(ArrayDeque<T> spares, T call) {
        if (spares.size() < SPARE_CONTEXTS) {
            spares.addLast(call);
        }
    }

    /** For {@link OpenCalls}, which may see a stale value. */
    @Nullable
    AbstractCall<?> top() {
        return top;
    }

    /** For {@link OpenCalls}, which may see a stale value. */
    int height() {
        return height;
    }

    /** The calls that it is serving and has not answered, innermost first. */
    List<ServerCall> served() {
        List<ServerCall> calls = new ArrayList<>();
        for (AbstractCall<?> call = top; call != null; call = call.below) {
            if (call instanceof ServerCall served && call.phase != AbstractCall.Phase.DONE) {
                calls.add(served);
            }
        }
        return calls;
    }

    /** Gives up its serving threads on other endpoints, which may be all that keeps it in use here. It must have no call open. */
    void withdraw() {
        for (ClientConnection last : connections.values()) {
            for (ClientConnection connection : last.peer.pool.snapshot()) {
                // If another logical thread binds it meanwhile, that one merely binds it again.
                if (connection.boundTo == this) {
                    connection.boundTo = null;
                }
            }
            last.session.retired(id, false);
        }
        connections.clear();
    }

    boolean isOpen(AbstractCall<?> call) {
        AbstractCall<?> open = top;
        while (open != null && open != call) {
            open = open.below;
        }
        return open != null;
    }

    /** Breaks off the calls above this one. There are some only if an error kept their callers from abandoning them. */
    void unwindTo(AbstractCall<?> call) {
        for (AbstractCall<?> stale = top; stale != null && stale != call; stale = top) {
            stale.breakOff();
            top = stale.below;
            height--;
        }
    }

    /**
     * Frees what the logical thread holds. Its thread calls this last, or another does once that thread has died.
     *
     * @param everywhere whether the logical thread has ended, and not only left this node
     */
    void retire(boolean everywhere) {
        ended = true;
        for (AbstractCall<?> stale = top; stale != null; stale = stale.below) {
            if (stale.phase != AbstractCall.Phase.DONE) {
                stale.connection.close();
            }
        }
        waitLoop.close();
        for (ClientConnection connection : connections.values()) {
            connection.session.retired(id, everywhere);
        }
        connections.clear();
    }

    boolean pollsMemory(RemotePeer peer) {
        ClientConnection connection = connections.get(peer);
        return connection != null && connection.link.pollsMemory();
    }
}
