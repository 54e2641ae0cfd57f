package karmi.reference.spi;

import karmi.serial.ObjectPolicy;
import karmi.serial.ValueOutput;

/** A policy that keeps its objects itself. It counts the references it sends, and so must learn of those that never arrive. */
public interface LendingPolicy extends ObjectPolicy {
    /** Finds the target of a call whose object number is negative. What this throws goes to the caller. */
    GuardedTarget target(long objectNumber);

    /**
     * Takes the place of {@link #writeReference}.
     *
     * @param borrower the receiver's number under a {@link ClusterMembership}
     * @return what to run, once and on any thread, if the receiver is known not to have read the reference
     */
    Runnable lend(Object value, ValueOutput out, int borrower);
}
