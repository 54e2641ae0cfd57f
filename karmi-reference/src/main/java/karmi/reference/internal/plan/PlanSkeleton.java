package karmi.reference.internal.plan;

import karmi.reference.internal.call.ServerCall;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.PlanHost;
import karmi.reference.spi.plan.PlanShape;
import karmi.transport.CallException;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** The skeleton of {@link CallPlan#OPERATION}. It reads and checks the whole plan before it runs any of it. */
public final class PlanSkeleton implements ReadOnlySkeleton {
    private final PlanHost host;

    public PlanSkeleton(PlanHost host) {
        this.host = host;
    }

    @Override
    public void dispatch(@Nullable Object target, ServerContext call) {
        PlanExecution execution;
        try {
            execution = PlanRequest.read(call);
        } catch (IllegalArgumentException e) {
            throw new CallException(
                    CallException.Reason.NO_SUCH_OPERATION,
                    false,
                    "The plan is malformed, and none of it has run: " + e.getMessage(),
                    null);
        }
        call.closeReceiveCall();
        // Each step enters its own target, and between two steps that may move or be unexported.
        ((ServerCall) call).leaveTarget();
        PlanReply reply = new PlanExecutor(host, call, execution).run();
        call.openSendResult();
        reply.write(execution.plan.shape().has(PlanShape.RETURNS_ALL), call);
        call.closeSendResult();
    }
}
