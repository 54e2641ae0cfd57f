package karmi.reference;

import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** The server's code for one operation. It is shared between threads. */
@FunctionalInterface
public interface Skeleton {
    /**
     * Reads the arguments, runs the method and writes its result. What this throws, in any phase, goes to the caller.
     *
     * @param target the exported object, or null if the call names {@link Endpoint#NO_TARGET}
     */
    void dispatch(@Nullable Object target, ServerContext call) throws Throwable;
}
