package karmi.reference.spi;

import karmi.reference.internal.call.AbstractCall;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.call.ServerCall;
import karmi.serial.ValueOutput;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;

/** What stubs and skeletons may ask of any context, also of one that only records its call or runs it from memory. */
public final class CallContexts {
    private CallContexts() {}

    /** Whether the context is in the middle of writing its request or reply. */
    public static boolean isWriting(ValueOutput context) {
        return context instanceof AbstractCall<?> call && call.isWriting();
    }

    /**
     * Lets the reply say that its object is cached, by one bit of the last frame's flags. Call it from {@link
     * GuardedTarget#leave}. A step of a plan has no reply of its own, and gives no hint.
     */
    public static void hintCached(ServerContext context) {
        if (context instanceof ServerCall call) {
            call.hintCached();
        }
    }

    /** For the call that this thread has just closed. */
    public static boolean wasHintedCached(InvocationContext context) {
        return context instanceof ClientCall call && call.wasHintedCached();
    }
}
