package karmi.reference.internal.plan;

import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.internal.plan.PlanReply.End;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanHost;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs one leg at its server. Each step finds its target and its skeleton as a single call would. One that cannot is handed
 * back, and fails, if it must, as a single call.
 */
final class PlanExecutor {
    private final PlanHost host;
    private final ServerContext request;
    private final PlanExecution execution;
    private final PlanShape shape;
    private final StepContext context;
    private final PlanReply reply = new PlanReply();

    PlanExecutor(PlanHost host, ServerContext request, PlanExecution execution) {
        this.host = host;
        this.request = request;
        this.execution = execution;
        this.shape = execution.plan.shape();
        this.context = new StepContext(host.copier());
    }

    PlanReply run() {
        int restarts = execution.restarts;
        // A caller that has died or given up would have made no more single calls either.
        for (PlanStep.Call call = execution.next(); call != null && !((ServerCall) request).isCutOff(); call = execution.next()) {
            Object outcome = attempt(call);
            if (reply.end != End.DONE) {
                break;
            }
            reply.add(call, outcome);
            execution.advance(outcome);
            if (execution.restarts != restarts && shape.has(PlanShape.PARTIAL)) {
                break;
            }
        }
        return reply;
    }

    /** Gives the outcome, or else ends the reply. */
    private @Nullable Object attempt(PlanStep.Call call) {
        Object reference = execution.target(call.target());
        if (reference == null) {
            return execution.judge(call, PlanExecution.nullTarget(call));
        }
        if (call.target() < 0 && reference instanceof PlanRequest.Numbered to && to.objectNumber() == Endpoint.NO_TARGET) {
            return attemptOn(null, call);
        }
        Object found;
        Object target;
        try {
            found = wayInto(find(reference, call.target() < 0), call);
            target = found instanceof GuardedTarget guarded ? guarded.enter() : found;
        } catch (RuntimeException news) {
            reply.news = news;
            return handBack(End.ELSEWHERE);
        }
        if (target == null) {
            return handBack(End.ELSEWHERE);
        }
        try {
            return attemptOn(target, call);
        } finally {
            if (found instanceof GuardedTarget guarded) {
                guarded.leave();
            }
        }
    }

    private @Nullable Object find(Object reference, boolean isInput) {
        if (!isInput) {
            return host.targetOf(reference);
        }
        return reference instanceof PlanRequest.Numbered numbered ? ((ServerCall) request).find(numbered.objectNumber()) : null;
    }

    /** Only the target's class tells whether the step reads. */
    private @Nullable Object wayInto(@Nullable Object found, PlanStep.Call call) {
        GuardedTarget reading = found instanceof GuardedTarget guarded ? guarded.forReading() : null;
        if (reading == null) {
            return found;
        }
        Object target = reading.enter();
        try {
            return ReadOnlySkeleton.is(host.skeletonOf(target, call.callee().operation().name())) ? reading : found;
        } catch (RuntimeException | LinkageError leftToTheStep) {
            return found;
        } finally {
            reading.leave();
        }
    }

    private @Nullable Object handBack(End why) {
        reply.end = why;
        return null;
    }

    private @Nullable Object attemptOn(@Nullable Object target, PlanStep.Call call) {
        try {
            Skeleton skeleton =
                    host.skeletonOf(target, call.callee().operation().name());
            if (skeleton == null) {
                return handBack(End.SINGLY);
            }
            return PlanExecution.resultOf(call, context.dispatch(skeleton, target, argumentsOf(call)));
        } catch (Throwable thrown) {
            Throwable translated = ((ServerCall) request).translate(thrown);
            Action action = execution.judge(call, translated).action();
            return new StepFailure(copyOf(translated), action);
        }
    }

    private Throwable copyOf(Throwable thrown) {
        try {
            return host.copier().copyException(thrown);
        } catch (RuntimeException | Error uncopyable) {
            return ((ServerCall) request).translate(uncopyable);
        }
    }

    private @Nullable Object[] argumentsOf(PlanStep.Call call) {
        @Nullable Object[] arguments = execution.argumentsOf(call);
        // A value that has just been decoded is a copy already, and serves for one call.
        boolean reused = shape.has(PlanShape.SHARES_VALUES) || shape.retries() > 0 || execution.loop != null;
        for (int operand : call.arguments()) {
            reused |= operand >= 0;
        }
        if (reused && arguments.length > 0) {
            host.copier().copyAll(arguments);
        }
        for (int i = 0; i < arguments.length && shape.has(PlanShape.KEEPS_IDENTITY); i++) {
            Object argument = arguments[i];
            arguments[i] = argument == null ? null : host.argumentOf(argument);
        }
        return arguments;
    }
}
