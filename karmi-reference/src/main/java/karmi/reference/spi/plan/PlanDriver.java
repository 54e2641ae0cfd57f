package karmi.reference.spi.plan;

import java.util.Objects;
import karmi.reference.RemoteReference;
import karmi.reference.internal.ShapeCache;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.plan.PlanExecution;
import karmi.reference.internal.plan.PlanReply;
import karmi.reference.internal.plan.PlanReply.End;
import karmi.reference.internal.plan.PlanRequest;
import karmi.reference.internal.plan.PlanSlicer;
import karmi.reference.spi.CallMeter;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/** Runs a plan from its caller's thread: one round trip, a slice, for each run of calls whose targets share an endpoint. */
public final class PlanDriver {
    private static final int SHORTEST_SLICE = 8;
    private static final int LONGEST_SLICE = 1 << 20;

    private final PlanExecution execution;
    private final PlanCaller caller;

    /** Steps that are handed back travel again. This bound follows how far slices get, so the waste stays linear. */
    private int sliceLength = 1024;

    public PlanDriver(CallPlan plan, PlanCaller caller) {
        this.execution = new PlanExecution(plan, true);
        this.caller = caller;
    }

    /**
     * What each step gave, once {@link #run} has ended. A call has its result or a {@link StepFailure}. A result that is not live
     * may be null, or an array of nulls if it has elements. A loop has a list with an array for each element: the part of
     * this array that its body filled.
     */
    public @Nullable Object[] results() {
        return execution.results;
    }

    /** Throws what a single call would if a slice fails as a whole. That is then the failure of every call that is left. */
    public void run() throws Throwable {
        try {
            for (PlanStep.Call call = execution.next(); call != null; call = execution.next()) {
                Object target = execution.target(call.target());
                RemoteReference home =
                        target == null || call.callee().operation().equals(PlanStep.Callee.SINGLY)
                                ? null
                                : caller.homeOf(target);
                if (target == null || home == null || !travel(target, home)) {
                    callSingly(Objects.requireNonNull(execution.next()));
                }
            }
        } catch (Throwable failure) {
            execution.breakOff(failure);
            throw failure;
        }
    }

    /** Returns false if the call that is next afterwards must be made by itself. */
    private boolean travel(Object target, RemoteReference home) throws Throwable {
        boolean partial = execution.hasBegun();
        CallPlan slice = partial ? PlanSlicer.of(execution, home.peer(), caller, sliceLength) : execution.plan;
        InvocationContext call;
        try {
            call = caller.open(target, home);
        } catch (RuntimeException e) {
            return recover(target, e);
        }
        PlanReply reply = exchange(slice, target, home, call);
        if (reply.end == End.REFUSED) {
            return recover(target, Objects.requireNonNull(reply.news));
        }
        for (Object outcome : reply.outcomes) {
            Objects.requireNonNull(execution.next(), "The reply to a plan has too many outcomes");
            execution.advance(arrived(outcome));
        }
        if (partial) {
            int length = reply.end == End.DONE ? 4 * sliceLength : 2 * reply.outcomes.size();
            sliceLength = Math.max(SHORTEST_SLICE, Math.min(LONGEST_SLICE, length));
        }
        if (reply.news != null) {
            Object next =
                    execution.target(Objects.requireNonNull(execution.next()).target());
            return follow(Objects.requireNonNull(next), reply.news);
        }
        return reply.end != End.SINGLY && !reply.outcomes.isEmpty();
    }

    /** For a slice that has no outcomes. It gives what {@link #travel} does. */
    private boolean recover(Object target, Throwable refusal) throws Throwable {
        if (caller.concernsTarget(refusal)) {
            return follow(target, refusal);
        }
        throw caller.arrived(refusal);
    }

    private boolean follow(Object target, Throwable news) {
        try {
            return caller.follow(target, news);
        } catch (RuntimeException lost) {
            // The single call finds the same, and then it is that call's failure alone.
            return false;
        }
    }

    private @Nullable Object arrived(@Nullable Object outcome) {
        return outcome instanceof StepFailure failure && failure.thrown() != null
                ? new StepFailure(caller.arrived(failure.thrown()), failure.action())
                : outcome;
    }

    private PlanReply exchange(CallPlan slice, Object target, RemoteReference home, InvocationContext call)
            throws Throwable {
        boolean sent = false;
        try {
            call.openSendCall();
            ShapeCache.Ticket ticket = PlanRequest.write(slice, execution, home.peer(), caller, call);
            call.closeSendCall();
            sent = true;
            PlanReply reply = call.openReceiveResult() ? PlanReply.read(call) : PlanReply.refused(call.readException());
            CallMeter meter = ClientCall.meterOf(call);
            if (meter != null) {
                meter.carried(CallPlan.NAME, reply.outcomes.size());
            }
            call.closeReceiveResult();
            if (reply.end != End.REFUSED) {
                ticket.confirm();
            }
            return reply;
        } catch (Throwable failure) {
            throw caller.failed(target, failure, call, sent);
        }
    }

    private void callSingly(PlanStep.Call call) {
        Object target = execution.target(call.target());
        PlanStep.Single single = Objects.requireNonNull(call.callee().single());
        Object outcome;
        try {
            if (target == null) {
                throw PlanExecution.nullTarget(call);
            }
            outcome = PlanExecution.resultOf(call, single.call(target, execution.argumentsOf(call)));
        } catch (Throwable thrown) {
            outcome = execution.judge(call, thrown);
        }
        execution.advance(outcome);
    }
}
