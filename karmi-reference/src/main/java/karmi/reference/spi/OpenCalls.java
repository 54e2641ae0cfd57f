package karmi.reference.spi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.internal.RemoteStackTraces;
import karmi.reference.internal.call.AbstractCall;
import karmi.reference.internal.call.CallConnection;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.call.EndpointState;
import karmi.reference.internal.call.Holds;
import karmi.reference.internal.call.LogicalThread;
import karmi.reference.internal.call.RemotePeer;
import karmi.reference.internal.call.ServerCall;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What one logical thread has open on one endpoint, for a thread dump. It is read without stopping the thread, so calls
 * pay nothing for it, and it is exact only for a thread that stands still.
 *
 * @param name the same on all endpoints
 * @param levels the thread's own code at depth 0, and then each call that it serves, outermost first
 */
public record OpenCalls(String name, Thread thread, boolean beganHere, List<Level> levels) {
    /**
     * A stretch of the Java stack.
     *
     * @param depth orders the logical thread's levels across all endpoints
     * @param callee the name of the peer that this level is calling, if any
     */
    public record Level(int depth, @Nullable String callee) {}

    /** The logical threads that have a Java thread at this endpoint. */
    public static List<OpenCalls> at(Endpoint endpoint) {
        EndpointState node = ((RemotePeer) endpoint.self()).node;
        List<OpenCalls> all = new ArrayList<>();
        for (LogicalThread strand : node.strands.all()) {
            String name = Long.toHexString(strand.id.origin()) + "-" + strand.id.number();
            all.add(new OpenCalls(name, strand.thread, strand.id.origin() == node.id, levelsOf(strand)));
        }
        return all;
    }

    /** A call that a thread here is making. */
    public record Outgoing(Peer peer, Operation operation, Thread thread) {}

    /** The calls to a peer that are open, or are waiting for a connection. */
    public static List<Outgoing> to(Peer peer) {
        List<Outgoing> calls = new ArrayList<>();
        for (LogicalThread strand : ((RemotePeer) peer).node.strands.all()) {
            Outgoing connecting = strand.connecting;
            if (connecting != null && connecting.peer == peer) {
                calls.add(connecting);
            } else if (strand.top() instanceof ClientCall call && call.connection.peer == peer) {
                calls.add(new Outgoing(peer, call.operation(), strand.thread));
            }
        }
        return calls;
    }

    /** Whether a level begins above this frame. */
    public static boolean startsLevel(StackTraceElement frame) {
        return RemoteStackTraces.isStartOfCall(frame);
    }

    /** Whether the level with this frame has a call open. */
    public static boolean isCalling(StackTraceElement frame) {
        return frame.getClassName().equals(ClientCall.class.getName());
    }

    /** Whether the level with this frame has replied, and stays only to hold a monitor. */
    public static boolean isHolding(StackTraceElement frame) {
        return frame.getClassName().equals(Holds.class.getName());
    }

    private static List<Level> levelsOf(LogicalThread strand) {
        List<Level> levels = new ArrayList<>();
        String callee = null;
        AbstractCall<?> call = strand.top();
        // Contexts are reused, so the links of a thread that moves can seem to form a ring.
        for (int left = strand.height(); left > 0 && call != null; left--) {
            CallConnection connection = call.connection;
            if (call instanceof ServerCall) {
                levels.add(new Level(call.depth, callee));
                callee = null;
            } else if (callee == null && connection != null) {
                callee = connection.peerName;
            }
            call = call.below;
        }
        levels.add(new Level(0, callee));
        Collections.reverse(levels);
        return levels;
    }
}
