package karmi.reference.internal.plan;

import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.internal.dispatch.StepDispatcher;
import karmi.reference.internal.plan.PlanReply.End;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanHost;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs one slice at its server. A step that cannot be dispatched is handed back, and fails, if it must, as a single call.
 */
final class PlanExecutor extends StepDispatcher {
    private final PlanHost host;
    private final PlanExecution execution;
    private final PlanShape shape;
    private final PlanReply reply = new PlanReply();

    /** That of the current step. */
    private String operation = "";

    PlanExecutor(PlanHost host, ServerContext request, PlanExecution execution) {
        super(request);
        this.host = host;
        this.execution = execution;
        this.shape = execution.plan.shape();
    }

    PlanReply run() {
        int restarts = execution.restarts;
        // A caller that has died or given up would have made no more single calls either.
        for (PlanStep.Call call = execution.next(); call != null && !request.isCutOff(); call = execution.next()) {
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
        operation = call.callee().operation().name();
        if (call.target() < 0
                && reference instanceof PlanRequest.Numbered to
                && to.objectNumber() == Endpoint.NO_TARGET) {
            return attemptOn(null, call);
        }
        try {
            if (!enterTarget(find(reference, call.target() < 0))) {
                return handBack(End.ELSEWHERE);
            }
        } catch (RuntimeException news) {
            reply.news = news;
            return handBack(End.ELSEWHERE);
        }
        try {
            return attemptOn(target(), call);
        } finally {
            leave();
        }
    }

    @Override
    protected @Nullable Skeleton skeletonFor(@Nullable Object target) {
        return host.skeletonOf(target, operation);
    }

    private @Nullable Object find(Object reference, boolean isInput) {
        if (!isInput) {
            return host.targetOf(reference);
        }
        return reference instanceof PlanRequest.Numbered numbered ? request.find(numbered.objectNumber()) : null;
    }

    private @Nullable Object handBack(End why) {
        reply.end = why;
        return null;
    }

    private @Nullable Object attemptOn(@Nullable Object target, PlanStep.Call call) {
        try {
            Skeleton skeleton = skeletonFor(target);
            if (skeleton == null) {
                return handBack(End.SINGLY);
            }
            context.takeBoxed(argumentsOf(call));
            context.dispatch(skeleton, target, null);
            return PlanExecution.resultOf(call, copyOfResult());
        } catch (Throwable thrown) {
            Throwable translated = request.translate(thrown);
            Action action = execution.judge(call, translated).action();
            return new StepFailure(copyOf(translated), action);
        }
    }

    /**
     * It is made before a later step can change the result. The skeleton has returned by then, so it cannot take a failure
     * to copy for the method's own.
     */
    private @Nullable Object copyOfResult() {
        Object result = context.result();
        return result != null && context.hasObjectResult() ? host.copier().copy(result) : result;
    }

    private Throwable copyOf(Throwable thrown) {
        try {
            return host.copier().copyException(thrown);
        } catch (RuntimeException | Error uncopyable) {
            return request.translate(uncopyable);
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
