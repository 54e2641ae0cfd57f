package karmi.weaver.spi.aggregation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The forward jumps of a run, which become the guards of its terms. The steps come in the order of the code. Where branches
 * meet, a value that differs between them becomes a {@link ScriptTerm#SELECT}.
 */
final class RunBranches {
    /**
     * One way to a step.
     *
     * @param guard null if there is no other way through the run
     * @param values the variables, and then the stack
     */
    private record Edge(@Nullable DraftTerm guard, List<DraftTerm> values) {}

    private final AnalysedMethod code;
    private final TermInterpreter interpreter;
    private final Frame<DraftTerm> frame;

    /** The jumps to steps that are still to come. */
    private final Map<StackFlow.Step, List<Edge>> pending = new HashMap<>();

    private boolean fallsThrough = true;
    private boolean hasReturned;

    RunBranches(AnalysedMethod code, TermInterpreter interpreter, Frame<DraftTerm> frame) {
        this.code = code;
        this.interpreter = interpreter;
        this.frame = frame;
    }

    /** Returns true if the step is a jump or a return, and has been executed on the frame. */
    boolean execute(StackFlow.Step step) {
        AbstractInsnNode instruction = step.instruction();
        if (instruction instanceof JumpInsnNode jump) {
            jump(step, code.stepAt(jump.label));
        } else if (MethodNodes.isReturn(instruction) && !pending.isEmpty()) {
            pop(step);
            hasReturned = true;
        } else if (!ControlFlow.fallsThrough(instruction)) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        } else {
            return false;
        }
        fallsThrough = ControlFlow.fallsThrough(instruction);
        return true;
    }

    /** The code takes the branch itself, and so needs the operands. */
    private List<DraftTerm> pop(StackFlow.Step step) {
        List<DraftTerm> operands = new ArrayList<>();
        for (int i = 0; i < step.operandCount(); i++) {
            operands.add(0, interpreter.keep(frame.pop()));
        }
        return operands;
    }

    private void jump(StackFlow.Step step, StackFlow.Step target) {
        if (target.index() <= step.index()) {
            throw new AggregationObstacle(step.instruction(), "repeats a loop");
        }
        List<DraftTerm> operands = pop(step);
        if ((step.opcode() == Opcodes.IF_ACMPEQ || step.opcode() == Opcodes.IF_ACMPNE)
                && operands.stream().anyMatch(operand -> operand.dependent || operand.isBuiltTwice())) {
            throw new AggregationObstacle(step.instruction(), "compares the identity of a result or a new object");
        }
        DraftTerm before = interpreter.guard();
        DraftTerm taken = before;
        if (step.opcode() != Opcodes.GOTO) {
            DraftTerm test = interpreter.condition(step.opcode(), operands);
            taken = both(before, test);
            interpreter.enter(both(before, interpreter.condition(Opcodes.IFEQ, List.of(test))));
        }
        pending.computeIfAbsent(target, unused -> new ArrayList<>()).add(new Edge(taken, values()));
    }

    private DraftTerm both(@Nullable DraftTerm guard, DraftTerm test) {
        return guard == null ? test : interpreter.condition(ScriptTerm.BOTH, List.of(guard, test));
    }

    private List<DraftTerm> values() {
        return Stream.concat(
                        IntStream.range(0, frame.getLocals()).mapToObj(frame::getLocal),
                        IntStream.range(0, frame.getStackSize()).mapToObj(frame::getStack))
                .toList();
    }

    /** Comes before each step, and gives the frame the values of all ways that lead there. */
    void arriveAt(StackFlow.Step step) {
        List<Edge> edges = pending.remove(step);
        if (edges == null) {
            return;
        }
        if (fallsThrough) {
            edges.add(new Edge(interpreter.guard(), values()));
        }
        fallsThrough = true;
        List<DraftTerm> first = edges.get(0).values;
        frame.clearStack();
        for (int slot = 0; slot < first.size(); slot++) {
            DraftTerm value = isLive(step, slot) ? select(step, slot, edges) : first.get(slot);
            if (slot < frame.getLocals()) {
                frame.setLocal(slot, value);
            } else {
                frame.push(value);
            }
        }
        interpreter.enter(
                pending.isEmpty() && !hasReturned
                        ? null
                        : edges.stream()
                                .map(Edge::guard)
                                .filter(Objects::nonNull)
                                .reduce((one, other) -> interpreter.condition(ScriptTerm.EITHER, List.of(one, other)))
                                .orElse(null));
    }

    private boolean isLive(StackFlow.Step step, int slot) {
        return slot >= frame.getLocals()
                || code.liveness.before(step.instruction()).get(slot);
    }

    private DraftTerm select(StackFlow.Step step, int slot, List<Edge> edges) {
        DraftTerm first = edges.get(0).values.get(slot);
        if (edges.stream().allMatch(edge -> edge.values.get(slot).equals(first))) {
            return first;
        }
        List<DraftTerm> pairs = new ArrayList<>();
        for (Edge edge : edges) {
            Collections.addAll(pairs, Objects.requireNonNull(edge.guard), edge.values.get(slot));
        }
        Frame<BasicValue> types = step.before();
        int depth = slot - frame.getLocals();
        return interpreter.select((depth < 0 ? types.getLocal(slot) : types.getStack(depth)).getType(), pairs);
    }

    /** The values that the code still needs if it has jumped past the current step. */
    Set<DraftTerm> liveInJumps() {
        Set<DraftTerm> live = new HashSet<>();
        pending.forEach((target, edges) -> edges.forEach(edge -> IntStream.range(0, edge.values.size())
                .filter(slot -> isLive(target, slot))
                .forEach(slot -> live.add(edge.values.get(slot)))));
        return live;
    }
}
