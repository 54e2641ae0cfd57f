package karmi.reference.internal.plan;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.plan.ExceptionRule;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.transport.Operation;

/**
 * A shape on the wire. Names are strings, which a message holds once each. A reader allocates nothing for a count that the
 * message merely claims, and throws {@link IllegalArgumentException} at what makes no sense.
 */
final class ShapeFormat {
    private static final int LIVE = 1;
    private static final int ELEMENTS = 2;
    private static final int RULES = 4;
    private static final int EACH = 8;

    private static final Action[] ACTIONS = Action.values();

    private ShapeFormat() {}

    static void write(PlanShape shape, ValueOutput out) {
        out.writeByte((byte) shape.flags());
        out.writeInt(shape.retries());
        out.writeInt(shape.targets());
        out.writeInt(shape.values());
        out.writeInt(shape.steps().size());
        for (PlanStep step : shape.steps()) {
            if (step instanceof PlanStep.Call call) {
                write(call, out);
            } else if (step instanceof PlanStep.Each each) {
                out.writeByte((byte) EACH);
                out.writeInt(each.source());
                out.writeInt(each.length());
            }
        }
    }

    private static void write(PlanStep.Call call, ValueOutput out) {
        boolean ruled = !call.rules().isEmpty();
        out.writeByte(
                (byte) ((call.live() ? LIVE : 0) | (call.callee().hasElements() ? ELEMENTS : 0) | (ruled ? RULES : 0)));
        out.writeObject(call.callee().operation().name());
        out.writeInt(call.target());
        // A method has at most 255 parameters.
        out.writeByte((byte) call.arguments().length);
        for (int argument : call.arguments()) {
            out.writeInt(argument);
        }
        if (ruled) {
            out.writeInt(call.rules().size());
            for (ExceptionRule rule : call.rules()) {
                out.writeObject(rule.exception());
                write(rule.action(), out);
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // The protocol has a version.
    static void write(Action action, ValueOutput out) {
        out.writeByte((byte) action.ordinal());
    }

    static PlanShape read(ValueInput in) {
        int flags = in.readByte();
        int retries = in.readInt();
        int targets = in.readInt();
        int values = in.readInt();
        List<PlanStep> steps = new ArrayList<>();
        for (int left = readCount(in); left > 0; left--) {
            int kind = in.readByte();
            PlanShape.require(kind >= 0 && kind <= EACH, "a step is of an unknown kind");
            steps.add(kind == EACH ? new PlanStep.Each(in.readInt(), in.readInt()) : readCall(kind, in));
        }
        return new PlanShape(steps, targets, values, retries, flags);
    }

    private static PlanStep.Call readCall(int kind, ValueInput in) {
        PlanStep.Callee callee = new PlanStep.Callee(new Operation(readName(in)), (kind & ELEMENTS) != 0, null);
        int target = in.readInt();
        int[] arguments = new int[Byte.toUnsignedInt(in.readByte())];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = in.readInt();
        }
        List<ExceptionRule> rules = List.of();
        if ((kind & RULES) != 0) {
            rules = new ArrayList<>(1);
            for (int left = readCount(in); left > 0; left--) {
                rules.add(new ExceptionRule(readName(in), readAction(in)));
            }
        }
        return new PlanStep.Call(callee, target, arguments, (kind & LIVE) != 0, rules);
    }

    private static String readName(ValueInput in) {
        if (in.readObject() instanceof String name) {
            return name;
        }
        throw new IllegalArgumentException("a name is no string");
    }

    static int readCount(ValueInput in) {
        int count = in.readInt();
        PlanShape.require(count >= 0, "a count is negative");
        return count;
    }

    static Action readAction(ValueInput in) {
        int code = in.readByte();
        PlanShape.require(code >= 0 && code < ACTIONS.length, "an action is unknown");
        return ACTIONS[code];
    }
}
