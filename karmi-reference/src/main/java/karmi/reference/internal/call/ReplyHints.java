package karmi.reference.internal.call;

import karmi.reference.spi.GuardedTarget;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import karmi.transport.spi.frame.FrameFormat;

/** Lets a reply say that its object is cached. It is one bit of the last frame's flags, so other replies do not grow. */
public final class ReplyHints {
    private ReplyHints() {}

    /** Call it from {@link GuardedTarget#leave}. A step of a plan has no reply of its own, and gives no hint. */
    public static void give(ServerContext context) {
        if (context instanceof ServerCall call) {
            call.messageFlags |= FrameFormat.CACHED;
        }
    }

    /** For the call that this thread has just closed. */
    public static boolean wasGiven(InvocationContext context) {
        return context instanceof ClientCall call && call.received(FrameFormat.CACHED);
    }
}
