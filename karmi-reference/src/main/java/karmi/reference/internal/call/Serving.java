package karmi.reference.internal.call;

import java.util.Objects;
import karmi.reference.Peer;
import karmi.reference.internal.RemoteStackTraces;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.GuardedTarget;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** What this layer does for each single call, offered to a skeleton that runs several. */
public final class Serving {
    private Serving() {}

    /** The object or its {@link GuardedTarget} that a request with this number would reach. */
    public static @Nullable Object find(ServerContext call, long objectNumber) {
        return ((ServerCall) call).connection.node.find(objectNumber);
    }

    /** The number of the request's own target. */
    public static long objectNumberOf(ServerContext call) {
        return ((ServerCall) call).objectNumber;
    }

    /** Leaves the request's own target before the reply, if it is {@link GuardedTarget}. */
    public static void leaveTarget(ServerContext call) {
        ((ServerCall) call).leaveTarget();
    }

    /** What the caller would get if the skeleton threw this. */
    public static Throwable translate(ServerContext call, Throwable thrown) {
        return ((ServerCall) call).connection.node.translate(thrown);
    }

    /** Whether no reply can reach the caller any more. */
    public static boolean isCutOff(ServerContext call) {
        return ((ServerCall) call).connection.closed;
    }

    /** How many bytes the connection of an open call has carried. */
    public static long bytesMoved(InvocationContext call) {
        return ((ClientCall) call).connection.bytes;
    }

    /** What measures an open call, if anything does. */
    public static @Nullable CallMeter meterOf(InvocationContext call) {
        return call instanceof ClientCall client ? client.meter : null;
    }

    /** Whether this thread's last call to the peer went by a link that takes no system call. */
    public static boolean pollsMemory(Peer peer) {
        return peer instanceof RemotePeer remote
                && remote.node.strands.current().pollsMemory(remote);
    }

    /** Whether a call of this thread to the peer would have a deadline. */
    public static boolean hasDeadline(Peer peer) {
        RemotePeer remote = (RemotePeer) peer;
        return remote.callLimit != null || remote.node.strands.newDeadline() != null;
    }

    /** At the caller: gives an exception that came inside a result the stack trace of one that was thrown. */
    public static Throwable joined(@Nullable Object thrown) {
        return RemoteStackTraces.joinToCaller((Throwable) Objects.requireNonNull(thrown));
    }
}
