package karmi.reference.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.ExceptionRule;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/**
 * A plan's control flow, without its calls. It depends only on their outcomes, so a caller that feeds its own execution the
 * outcomes that a server reports arrives where that server stopped.
 */
public final class PlanExecution {
    /** A loop that has begun. */
    static final class Loop {
        final int step;
        final int end;
        final @Nullable Object[] elements;
        final @Nullable Loop outer;
        final List<@Nullable Object[]> rows = new ArrayList<>();
        int index = -1;

        Loop(int step, int end, @Nullable Object[] elements, @Nullable Loop outer) {
            this.step = step;
            this.end = end;
            this.elements = elements;
            this.outer = outer;
        }
    }

    public final CallPlan plan;
    public final @Nullable Object[] results;
    int position;

    @Nullable
    Loop loop;

    /** How often the current call has been repeated, and the plan restarted. */
    int repeats;

    int restarts;

    private final List<PlanStep> steps;
    private final boolean atCaller;
    private @Nullable StepFailure broken;
    private boolean begun;

    public PlanExecution(CallPlan plan, boolean atCaller) {
        this.plan = plan;
        this.steps = plan.shape().steps();
        this.results = new Object[steps.size()];
        this.atCaller = atCaller;
    }

    /** Whether any call has had its last attempt since the plan started or restarted. */
    public boolean hasBegun() {
        return begun;
    }

    /** Goes to the next call that is to run, if any. */
    public PlanStep.@Nullable Call next() {
        // After a break the caller goes on, to give every step of every element the failure.
        while (atCaller || broken == null) {
            if (loop != null && position == loop.end) {
                if (atCaller) {
                    loop.rows.add(Arrays.copyOfRange(results, loop.step + 1, loop.end));
                }
                nextElement(loop);
            } else if (position == results.length) {
                break;
            } else if (steps.get(position) instanceof PlanStep.Call call) {
                StepFailure failure = obstacleTo(call);
                if (failure == null) {
                    return call;
                }
                settle(failure);
            } else if (steps.get(position) instanceof PlanStep.Each each) {
                Object[] elements = value(each.source()) instanceof Object[] array ? array : new Object[0];
                loop = new Loop(position, position + 1 + each.length(), elements, loop);
                nextElement(loop);
            }
        }
        return null;
    }

    private void nextElement(Loop current) {
        if (++current.index < current.elements.length) {
            results[current.step] = current.elements[current.index];
            position = current.step + 1;
        } else {
            results[current.step] = current.rows;
            position = current.end;
            loop = current.outer;
        }
    }

    private @Nullable StepFailure obstacleTo(PlanStep.Call call) {
        if (target(call.target()) instanceof StepFailure failure) {
            return failure;
        }
        for (int argument : call.arguments()) {
            if (value(argument) instanceof StepFailure failure) {
                return failure;
            }
        }
        return broken;
    }

    public @Nullable Object target(int operand) {
        return operand < 0 ? plan.targets().get(~operand) : results[operand];
    }

    @Nullable
    Object value(int operand) {
        return operand < 0 ? plan.values().get(~operand) : results[operand];
    }

    public @Nullable Object[] argumentsOf(PlanStep.Call call) {
        @Nullable Object[] arguments = new Object[call.arguments().length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = value(call.arguments()[i]);
        }
        return arguments;
    }

    /** Decides what follows when the current call has thrown. */
    public StepFailure judge(PlanStep.Call call, Throwable thrown) {
        Action action = ExceptionRule.actionFor(thrown, call.rules());
        int retries = plan.shape().retries();
        boolean spent =
                (action == Action.REPEAT && repeats >= retries) || (action == Action.RESTART && restarts >= retries);
        return new StepFailure(thrown, spent ? Action.BREAK : action);
    }

    /** Takes the current call's result or {@link StepFailure}. */
    public void advance(@Nullable Object outcome) {
        Action action = outcome instanceof StepFailure failure ? failure.action() : Action.CONTINUE;
        if (action == Action.REPEAT) {
            repeats++;
        } else if (action == Action.RESTART) {
            restarts++;
            repeats = 0;
            position = 0;
            loop = null;
            begun = false;
        } else {
            repeats = 0;
            begun = true;
            settle(outcome);
        }
    }

    private void settle(@Nullable Object outcome) {
        results[position++] = outcome;
        if (broken == null && outcome instanceof StepFailure failure && failure.action() == Action.BREAK) {
            broken = failure;
        }
    }

    /** Fails all calls that have no outcome yet. */
    public void breakOff(Throwable thrown) {
        broken = new StepFailure(thrown, Action.BREAK);
        next();
    }

    public static NullPointerException nullTarget(PlanStep.Call call) {
        return new NullPointerException("Cannot call " + call.callee().operation() + ", because its target is null");
    }

    /** Gives a result the form that later steps use. */
    public static @Nullable Object resultOf(PlanStep.Call call, @Nullable Object result) {
        // One that came inside an argument could otherwise ask for retries without end.
        PlanShape.require(!(result instanceof StepFailure), "A step's result poses as a failure");
        if (!call.callee().hasElements() || result instanceof Object[]) {
            return result;
        }
        if (result == null) {
            throw new NullPointerException(call.callee().operation() + " returned null, which has no elements");
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : (Iterable<?>) result) {
            elements.add(element);
        }
        return elements.toArray();
    }
}
