package karmi.reference.spi;

import java.io.ObjectInputFilter;
import java.net.InetAddress;
import java.util.function.BooleanSupplier;
import karmi.reference.internal.call.ServerCall;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** A call that has come over a connection, at its server. Only the thread that serves it may use it. */
public interface ServedCall extends ServerContext {
    /** Throws {@link ClassCastException} for a {@link MemoryContext}, whose call has no message of its own. */
    static ServedCall of(ServerContext context) {
        return (ServerCall) context;
    }

    /** The object or its {@link GuardedTarget} that is now exported under the number which the request names. */
    @Nullable
    Object targetEntry();

    /** Whether no reply can reach the caller any more. */
    boolean isCutOff();

    /** Gives the arguments a filter, and returns false if they have been read without it. */
    boolean filterArguments(ObjectInputFilter filter);

    /** Where its session arrived, unless that was a listener of the endpoint. */
    @Nullable
    ExternalListener listener();

    boolean isFromOwnJvm();

    /** Where it comes from: the unspecified address if that is unknown. */
    InetAddress clientAddress();

    /** In a cluster: the member that made the call. */
    int callerMember();

    /**
     * Lets the skeleton stay on its thread's stack after its reply, which is how a caller holds a monitor on another node.
     * This sends the rest of the reply, and runs the logical thread's next calls here until one of them makes the condition
     * true. It also returns once the caller cannot do that any more: its thread has ended, or the call that it was serving
     * has, or its node.
     */
    void replyAndStay(BooleanSupplier released);

    /** After {@link #replyAndStay}: has this thread's further calls nest as the caller's own would have. */
    void takeCallersPlace();
}
