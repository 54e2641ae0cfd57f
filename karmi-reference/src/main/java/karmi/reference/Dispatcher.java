package karmi.reference;

import org.jspecify.annotations.Nullable;

/** Finds the skeleton of an operation. */
@FunctionalInterface
public interface Dispatcher {
    /**
     * Returns the skeleton, or null if there is none. It is asked once a connection and operation, on the thread that
     * runs the call, and may make calls itself. What it throws goes to the caller, and it is then asked again.
     */
    @Nullable
    Skeleton find(String operationName);
}
