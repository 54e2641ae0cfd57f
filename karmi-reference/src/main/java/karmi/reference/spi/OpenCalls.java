package karmi.reference.spi;

import java.util.List;
import karmi.reference.Peer;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.call.RemoteStackTraces;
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

    /** A call that a thread here is making. */
    public record Outgoing(Peer peer, Operation operation, Thread thread) {}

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
        return isServerClass(frame.getClassName()) && frame.getMethodName().equals("replyAndStay");
    }

    /** Whether the frames of this class lie between a served method and the code that was running before its call came. */
    public static boolean isServerClass(String className) {
        return className.equals(ServerCall.class.getName());
    }
}
