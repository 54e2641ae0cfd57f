package karmi.reference.spi;

import org.jspecify.annotations.Nullable;

/** Stands in the object table for a target that must know when a call is inside it, such as one that can move. */
public interface GuardedTarget {
    /** Gives the target, before the arguments are read. What it throws goes to the caller, and the call has not run. */
    Object enter();

    /** Follows each {@link #enter} that returned: after the reply is written, and before the caller can have it all. */
    void leave();

    /** The way in for one call that changes nothing, and so need not invalidate copies. Null if it is the same as for others. */
    default @Nullable GuardedTarget forReading() {
        return null;
    }
}
