package karmi.reference.spi.aggregation;

import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.plan.PlanCaller;
import karmi.serial.Copier;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** What a caller's upper layer does for runs and chunks. It is shared between threads. */
public interface AggregationCaller extends PlanCaller {
    /** Whether calls to this peer may travel together just now. */
    boolean aggregatesTo(Peer peer);

    /** Whether even a quiet call can change the caller's arrays and variables. Code that reads those then cannot run ahead. */
    default boolean sharesMemory() {
        return false;
    }

    /** Whether a server may see values of the caller's that single calls would not have sent it. */
    default boolean trustsServers() {
        return false;
    }

    /** From {@link InertGraphs#copierFor}, with the policy that calls on this target have. */
    Copier inertCopier(@Nullable Object target);

    /** Where calls without a target go, or null if they stay here. */
    default @Nullable RemoteReference homeOfStatics() {
        return null;
    }

    /** Whether an object that has no {@link #homeOf home} still gets copies of its arguments. */
    boolean copiesLocally();

    /** A peer's number, if servers know each other by such numbers and may forward. Otherwise -1. */
    default int memberOf(Peer peer) {
        return -1;
    }

    /** This endpoint's own such number. */
    default int member() {
        return -1;
    }

    /** The way to an object of a member. */
    default RemoteReference referenceTo(int member, long objectNumber) {
        throw new UnsupportedOperationException();
    }

    /** Gets a context as a stub does. The title names the call in messages. */
    InvocationContext open(@Nullable Object target, RemoteReference home, Operation operation, String title)
            throws Exception;

    /** Abandons a context of which a step threw, and gives what to throw. */
    Throwable failed(@Nullable Object target, Throwable failure, InvocationContext call, String title);
}
