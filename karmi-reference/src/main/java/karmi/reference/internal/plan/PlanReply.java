package karmi.reference.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.reference.internal.call.RemoteStackTraces;
import karmi.reference.spi.plan.ExceptionRule.Action;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import karmi.serial.ValueOutput;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/** One slice's reply: the outcome of each attempt that the server made, in order, and why it made no more. */
public final class PlanReply {
    public enum End {
        /** The slice has no more calls to run. */
        DONE,
        /** The next call's target is not at this server. */
        ELSEWHERE,
        /** The next call must be made by itself. */
        SINGLY,
        /** The server has answered with an exception. */
        REFUSED
    }

    /** A result that the caller needs only if the plan is handed back. */
    private record Dead(@Nullable Object result, boolean hasElements) {}

    private static final End[] ENDS = End.values();
    private static final byte VALUE = 0;
    private static final byte NOTHING = 1;
    private static final byte COUNT = 2;
    private static final byte FAILURE = 3;

    public final List<@Nullable Object> outcomes = new ArrayList<>();
    public End end = End.DONE;

    /** What the look-up of the next target threw, if anything. */
    public @Nullable Throwable news;

    private int restarts;

    void add(PlanStep.Call call, @Nullable Object outcome) {
        if (!(outcome instanceof StepFailure failure)) {
            outcomes.add(call.live() ? outcome : new Dead(outcome, call.callee().hasElements()));
            return;
        }
        if (failure.action() == Action.RESTART) {
            // A restart means the same at any step, so only the earlier ones need stay.
            outcomes.subList(restarts++, outcomes.size()).clear();
        }
        outcomes.add(failure);
    }

    @SuppressWarnings("EnumOrdinal") // The protocol has a version.
    void write(boolean all, ValueOutput out) {
        out.writeByte((byte) end.ordinal());
        out.writeInt(outcomes.size());
        for (Object outcome : outcomes) {
            if (outcome instanceof StepFailure failure) {
                out.writeByte(FAILURE);
                ShapeFormat.write(failure.action(), out);
                if (isLastAttempt(failure.action())) {
                    out.writeObject(failure.thrown());
                }
            } else if (!(outcome instanceof Dead dead)) {
                writeResult(outcome, out);
            } else if (all || end != End.DONE) {
                writeResult(dead.result, out);
            } else if (dead.hasElements && dead.result instanceof Object[] elements) {
                out.writeByte(COUNT);
                out.writeInt(elements.length);
            } else {
                out.writeByte(NOTHING);
            }
        }
        writeResult(news, out);
    }

    private static void writeResult(@Nullable Object result, ValueOutput out) {
        out.writeByte(result == null ? NOTHING : VALUE);
        if (result != null) {
            out.writeObject(result);
        }
    }

    private static boolean isLastAttempt(Action action) {
        return action == Action.BREAK || action == Action.CONTINUE;
    }

    public static PlanReply refused(Throwable refusal) {
        PlanReply reply = new PlanReply();
        reply.end = End.REFUSED;
        reply.news = refusal;
        return reply;
    }

    public static PlanReply read(InvocationContext in) {
        PlanReply reply = new PlanReply();
        reply.end = ENDS[in.readByte()];
        for (int left = ShapeFormat.readCount(in); left > 0; left--) {
            reply.outcomes.add(readOutcome(in));
        }
        reply.news = (Throwable) readOutcome(in);
        return reply;
    }

    private static @Nullable Object readOutcome(InvocationContext in) {
        return switch (in.readByte()) {
            case VALUE -> in.readObject();
            case NOTHING -> null;
            case COUNT -> new Object[ShapeFormat.readCount(in)];
            case FAILURE -> {
                Action action = ShapeFormat.readAction(in);
                yield new StepFailure(isLastAttempt(action) ? readException(in) : null, action);
            }
            default -> throw new IllegalArgumentException("The reply to a plan has an outcome of an unknown kind");
        };
    }

    private static Throwable readException(InvocationContext in) {
        return RemoteStackTraces.joinToCaller((Throwable) Objects.requireNonNull(in.readObject()));
    }
}
