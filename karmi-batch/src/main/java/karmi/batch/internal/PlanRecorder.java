package karmi.batch.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.ExceptionRule;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanDriver;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import org.jspecify.annotations.Nullable;

/** Turns one round's calls into a plan, in which the calls that use a cursor are the body of a loop. */
final class PlanRecorder {
    final FlushResults round;
    private final PlanCaller caller;
    private final ExceptionRules exceptionRules;
    private final CallPlan.Builder plan = new CallPlan.Builder();
    private final Map<String, Integer> callsByName = new HashMap<>();

    /** The futures that depend on no cursor. */
    private final List<RecordedFuture> futures = new ArrayList<>();

    /** The innermost loop that has begun and not ended. */
    private @Nullable CursorResult open;

    PlanRecorder(FlushResults round, PlanCaller caller, ExceptionRules exceptionRules) {
        this.round = round;
        this.caller = caller;
        this.exceptionRules = exceptionRules;
    }

    /** The target and each argument is a slot of this round, a {@link StepFailure} or a value. */
    RecordedResult add(BatchMethod method, @Nullable Object target, @Nullable Object[] arguments) {
        CursorResult loop = inner(null, target, method);
        for (Object argument : arguments) {
            loop = inner(loop, argument, method);
        }
        enter(loop, method);
        String name = method.remote.getName();
        int index = exceptionRules.dependsOnCall() ? callsByName.merge(name, 1, Integer::sum) - 1 : 0;
        List<ExceptionRule> rules = exceptionRules.rulesFor(name, index);
        int[] operands = new int[arguments.length];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = arguments[i] instanceof PendingResult pending
                    ? pending.operand()
                    : plan.value(judged(arguments[i], rules));
        }
        int called = target instanceof PendingResult pending ? pending.operand() : plan.target(judged(target, rules));
        int step = plan.add(new PlanStep.Call(method.calleeFor(caller), called, operands, method.returnsFuture, rules));
        return new RecordedResult(round, method, loop, step);
    }

    RecordedFuture futureOf(RecordedResult result) {
        RecordedFuture future = new RecordedFuture(result);
        if (result.scope == null) {
            futures.add(future);
        }
        return future;
    }

    /** A failure that is known beforehand counts as this call's own exception, which no retry could cure. */
    private static @Nullable Object judged(@Nullable Object input, List<ExceptionRule> rules) {
        if (!(input instanceof StepFailure failure)) {
            return input;
        }
        Throwable thrown = Objects.requireNonNull(failure.thrown());
        return new StepFailure(
                thrown, ExceptionRule.actionFor(thrown, rules) == Action.CONTINUE ? Action.CONTINUE : Action.BREAK);
    }

    /** The inner one of a loop and the loop that an operand depends on. */
    private static @Nullable CursorResult inner(
            @Nullable CursorResult loop, @Nullable Object operand, BatchMethod method) {
        CursorResult other = operand instanceof PendingResult pending ? pending.loop() : null;
        if (other == null || other.isWithin(loop)) {
            return other == null ? loop : other;
        }
        if (loop == null || loop.isWithin(other)) {
            return loop;
        }
        throw new IllegalStateException("The call of " + method + " uses two cursors, from " + loop.method + " and "
                + other.method + ". Call flushAndContinue() first, and step through them with next().");
    }

    private void enter(@Nullable CursorResult loop, BatchMethod method) {
        for (CursorResult cursor = loop; cursor != null; cursor = cursor.scope) {
            if (cursor.endedBy != null) {
                throw new IllegalStateException("The call of " + method + " is out of place: it uses the cursor from "
                        + cursor.method + ", whose calls ended at " + cursor.endedBy
                        + ". Record a cursor's calls one after another, and other calls before or after them.");
            }
        }
        while (open != null && (loop == null || !loop.isWithin(open))) {
            open.endedBy = method;
            endLoop(open);
        }
        begin(loop);
    }

    private void begin(@Nullable CursorResult loop) {
        if (loop != null && !loop.hasBegun()) {
            begin(loop.scope);
            loop.begin(plan.add(new PlanStep.Each(loop.source.operand(), 0)));
            open = loop;
        }
    }

    private void endLoop(CursorResult loop) {
        plan.endLoop(loop.operand());
        open = loop.scope;
    }

    PlanDriver finish(boolean chained) {
        while (open != null) {
            endLoop(open);
        }
        int flags = PlanShape.KEEPS_IDENTITY | (chained ? PlanShape.RETURNS_ALL : 0);
        return new PlanDriver(plan.build(exceptionRules.retries, flags), caller);
    }

    void complete(@Nullable Object[] results) {
        round.complete(results);
        for (RecordedFuture future : futures) {
            future.detach();
        }
    }
}
