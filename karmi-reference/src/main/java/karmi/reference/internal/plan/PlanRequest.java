package karmi.reference.internal.plan;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.internal.ShapeCache;
import karmi.reference.internal.call.AbstractCall;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.StepFailure;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** One slice's request: the shape, the retries that are used up, the targets, and the values. */
public final class PlanRequest {
    /** A target at the server, named as a single call's header would name it. */
    record Numbered(long objectNumber) {}

    /** Stands for a target that is not at the server. */
    static final Object ELSEWHERE = new Object();

    private static final byte PLAIN = 0;
    private static final byte FAILED = 1;
    private static final byte NUMBERED = 2;
    private static final byte AWAY = 3;

    private static final ShapeCache.Reader<PlanShape> READER = new ShapeCache.Reader<>() {
        @Override
        public PlanShape read(ValueInput in) {
            return ShapeFormat.read(in);
        }

        @Override
        public int weightOf(PlanShape shape) {
            return shape.weight();
        }
    };

    private PlanRequest() {}

    /** The ticket is to be confirmed by a reply. */
    public static ShapeCache.Ticket write(
            CallPlan plan, PlanExecution whole, Peer server, PlanCaller caller, InvocationContext out) {
        ShapeCache.Ticket ticket =
                AbstractCall.shapesOf(out).write(out, plan.shape(), plan.shape().weight());
        if (!ticket.isConfirmed()) {
            ShapeFormat.write(plan.shape(), out);
        }
        out.writeInt(whole.repeats);
        out.writeInt(whole.restarts);
        for (Object target : plan.targets()) {
            if (target == null || target instanceof StepFailure) {
                writeValue(target, out);
                continue;
            }
            RemoteReference home = caller.homeOf(target);
            if (home != null && home.peer() == server) {
                out.writeByte(NUMBERED);
                out.writeLong(home.objectNumber());
            } else {
                out.writeByte(AWAY);
            }
        }
        for (Object value : plan.values()) {
            writeValue(value, out);
        }
        return ticket;
    }

    private static void writeValue(@Nullable Object value, ValueOutput out) {
        if (value instanceof StepFailure failure) {
            out.writeByte(FAILED);
            out.writeBoolean(failure.action() == Action.BREAK);
        } else {
            out.writeByte(PLAIN);
            out.writeObject(value);
        }
    }

    /** Throws {@link IllegalArgumentException} if the plan is malformed. */
    static PlanExecution read(ServerContext in) {
        PlanShape shape = AbstractCall.shapesOf(in).read(in, PlanShape.class, READER);
        int repeats = ShapeFormat.readCount(in);
        int restarts = ShapeFormat.readCount(in);
        List<@Nullable Object> targets = new ArrayList<>(2);
        while (targets.size() < shape.targets()) {
            targets.add(readTarget(in));
        }
        List<@Nullable Object> values = new ArrayList<>();
        while (values.size() < shape.values()) {
            values.add(readValue(in.readByte(), in));
        }
        PlanExecution execution = new PlanExecution(new CallPlan(shape, targets, values), false);
        execution.repeats = repeats;
        execution.restarts = restarts;
        return execution;
    }

    private static @Nullable Object readTarget(ValueInput in) {
        byte kind = in.readByte();
        if (kind == NUMBERED) {
            return new Numbered(in.readLong());
        }
        if (kind == AWAY) {
            return ELSEWHERE;
        }
        Object target = readValue(kind, in);
        PlanShape.require(target == null || kind == FAILED, "a target is a value");
        return target;
    }

    private static @Nullable Object readValue(byte kind, ValueInput in) {
        if (kind == FAILED) {
            return new StepFailure(null, in.readBoolean() ? Action.BREAK : Action.CONTINUE);
        }
        PlanShape.require(kind == PLAIN, "an input is of an unknown kind");
        return in.readObject();
    }
}
