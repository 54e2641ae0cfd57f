package karmi.reference.spi.plan;

import java.lang.reflect.Method;
import karmi.reference.RemoteReference;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** What a caller's upper layer does for a plan, as its stubs do for a single call. It is shared between threads. */
public interface PlanCaller {
    /** The operation of a single call, or {@link PlanStep.Callee#SINGLY} if that is more than a request and its reply. */
    Operation operationOf(Method method);

    /** Replaces a call's arguments by copies, or throws what that call would. */
    void copyArguments(Method method, @Nullable Object[] arguments) throws Exception;

    /** Where calls on an object go, or null if it takes no plans. */
    @Nullable
    RemoteReference homeOf(Object target);

    /** Gets the context of {@link CallPlan#OPERATION} at a target's home. */
    InvocationContext open(Object target, RemoteReference home) throws Exception;

    /** Abandons a context of which a step threw, and gives what to throw. */
    Throwable failed(Object target, Throwable failure, InvocationContext call, boolean sent);

    /** Gives what the program sees of an exception from a server. */
    default Throwable arrived(Throwable thrown) {
        return thrown;
    }

    /** Whether a slice was refused only because its first target is not there. The plan then goes on. */
    boolean concernsTarget(Throwable refusal);

    /** If this is news that the target has moved, corrects its home and returns true. */
    default boolean follow(Object target, Throwable news) {
        return false;
    }
}
