package karmi.reference.internal.call;

import java.util.function.BooleanSupplier;
import karmi.reference.RemoteReference;
import karmi.transport.ServerContext;
import karmi.transport.spi.MemoryLink;

/** Lets a skeleton stay on its thread's stack after its reply, which is how a caller holds a monitor on another node. */
public final class Holds {
    private Holds() {}

    /**
     * Sends the rest of the reply, and runs the logical thread's next calls here until one of them makes the condition
     * true. It also returns once the caller cannot do that any more: its thread has ended, or the call that it was
     * serving has, or its node.
     */
    public static void replyAndStay(ServerContext context, BooleanSupplier released) {
        ServerCall call = (ServerCall) context;
        if (call.connection.link instanceof MemoryLink) {
            throw new IllegalStateException("A call that runs on its caller's thread cannot outlast its reply");
        }
        call.closeSendResult();
        call.strand.waits.untilReleased(call, released);
    }

    /**
     * Comes before this thread asks for a lock at the target. Until {@link #shareConnections}, no other thread takes its
     * connections: those who wait for the lock could otherwise leave it none to unlock with, if descriptors are short.
     */
    public static void keepConnections(RemoteReference target) {
        addKeeps(target, 1);
    }

    /** A lock may be released on another node than it was taken on, so this need not follow {@link #keepConnections}. */
    public static void shareConnections(RemoteReference target) {
        addKeeps(target, -1);
    }

    private static void addKeeps(RemoteReference target, int change) {
        LogicalThread strand = ((RemotePeer) target.peer()).node.strands.current();
        int keeps = strand.keeps;
        strand.keeps = Math.max(0, keeps + change);
    }

    /** The member that made the call. */
    public static int holder(ServerContext context) {
        return (int) ((ServerCall) context).connection.visit.endpoint;
    }

    /** After {@link #replyAndStay}: has this thread's further calls nest as the holder's own would have. */
    public static void takeHoldersPlace(ServerContext context) {
        ((ServerCall) context).depth--;
    }
}
