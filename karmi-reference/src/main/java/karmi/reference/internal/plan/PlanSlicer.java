package karmi.reference.internal.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan of the next steps of an execution. Earlier results become its inputs, and loops that have begun are unrolled.
 * It has the same calls in the same order, so its outcomes fit the execution.
 */
public final class PlanSlicer {
    private record Element(@Nullable Object value) {}

    private final PlanExecution execution;
    private final List<PlanStep> steps;
    private final CallPlan.Builder slice = new CallPlan.Builder();

    /** For a step of the whole plan, its latest copy's index in the slice, or the element of its unrolled loop. */
    private final Map<Integer, Object> latest = new HashMap<>();

    private PlanSlicer(PlanExecution execution) {
        this.execution = execution;
        this.steps = execution.plan.shape().steps();
    }

    /** Ends after about {@code most} steps, or before a target that is known not to be at the server. */
    public static CallPlan of(PlanExecution execution, Peer server, PlanCaller caller, int most) {
        return new PlanSlicer(execution).cut(server, caller, most);
    }

    private CallPlan cut(Peer server, PlanCaller caller, int most) {
        int position = execution.position;
        PlanExecution.Loop loop = execution.loop;
        int index = loop == null ? 0 : loop.index;
        while (slice.size() < most) {
            if (loop != null && position == loop.end) {
                if (++index < loop.elements.length) {
                    latest.put(loop.step, new Element(loop.elements[index]));
                    position = loop.step + 1;
                } else {
                    loop = loop.outer;
                    index = loop == null ? 0 : loop.index;
                }
            } else if (position == steps.size() || isElsewhere(steps.get(position), server, caller)) {
                break;
            } else {
                int end = position + 1 + (steps.get(position) instanceof PlanStep.Each each ? each.length() : 0);
                for (; position < end; position++) {
                    latest.put(position, slice.add(copyOf(steps.get(position))));
                }
            }
        }
        PlanShape whole = execution.plan.shape();
        return slice.build(
                whole.retries(), whole.flags() | PlanShape.PARTIAL | PlanShape.RETURNS_ALL | PlanShape.SHARES_VALUES);
    }

    private boolean isElsewhere(PlanStep step, Peer server, PlanCaller caller) {
        if (!(step instanceof PlanStep.Call call) || latest.get(call.target()) instanceof Integer) {
            return false;
        }
        Object target = known(call.target(), true);
        if (target == null || target instanceof StepFailure) {
            return false;
        }
        RemoteReference home = caller.homeOf(target);
        return home == null || home.peer() != server;
    }

    private PlanStep copyOf(PlanStep step) {
        if (step instanceof PlanStep.Each each) {
            return new PlanStep.Each(operand(each.source(), false), each.length());
        }
        PlanStep.Call call = (PlanStep.Call) step;
        int[] arguments = call.arguments().clone();
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operand(arguments[i], false);
        }
        return new PlanStep.Call(call.callee(), operand(call.target(), true), arguments, call.live(), call.rules());
    }

    private int operand(int original, boolean isTarget) {
        if (latest.get(original) instanceof Integer step) {
            return step;
        }
        return isTarget ? slice.target(known(original, true)) : slice.value(known(original, false));
    }

    private @Nullable Object known(int operand, boolean isTarget) {
        if (latest.get(operand) instanceof Element element) {
            return element.value;
        }
        return isTarget ? execution.target(operand) : execution.value(operand);
    }
}
