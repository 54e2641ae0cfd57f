package karmi.weaver.spi.bytecode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The operand stack at each instruction of a method, as it was when analysed; later edits do not change the answers. A
 * depth counts values from the bottom of the stack, whatever their size.
 */
public final class StackFlow {
    /**
     * One reachable instruction.
     *
     * @param low the depth of the deepest value that it takes
     * @param high the stack's size afterwards
     */
    public record Step(int index, AbstractInsnNode instruction, Frame<BasicValue> before, int low, int high) {
        public int opcode() {
            return instruction.getOpcode();
        }

        /** What it takes, from the deepest: the receiver, if it has one, is 0. */
        public BasicValue operand(int position) {
            return before.getStack(low + position);
        }

        public int operandCount() {
            return before.getStackSize() - low;
        }
    }

    private static final class Tracer extends Frame<BasicValue> {
        int low;

        Tracer(Frame<BasicValue> frame) {
            super(frame);
            low = getStackSize();
        }

        @Override
        public BasicValue pop() {
            BasicValue value = super.pop();
            low = Math.min(low, getStackSize());
            return value;
        }
    }

    public final List<Step> steps = new ArrayList<>();

    /** The instructions that a jump leads to. */
    private final Set<AbstractInsnNode> joins = new HashSet<>();

    public StackFlow(String owner, MethodNode method, BasicInterpreter interpreter) {
        try {
            int variables = method.maxLocals;
            Analyzer<BasicValue> analyzer = new Analyzer<>(interpreter);
            // ASM's own limits are for untrusted class files, and refuse long methods that javac accepts.
            analyzer.setComputeLimits(Integer.MAX_VALUE, Long.MAX_VALUE);
            Frame<BasicValue>[] frames = analyzer.analyzeAndComputeMaxs(owner, method);
            method.maxLocals = Math.max(method.maxLocals, variables);
            AbstractInsnNode[] instructions = method.instructions.toArray();
            for (int i = 0; i < frames.length; i++) {
                if (frames[i] != null && instructions[i].getOpcode() >= 0) {
                    Tracer after = new Tracer(frames[i]);
                    after.execute(instructions[i], interpreter);
                    steps.add(new Step(steps.size(), instructions[i], frames[i], after.low, after.getStackSize()));
                    addJoins(instructions[i]);
                }
            }
        } catch (AnalyzerException e) {
            throw new IllegalStateException("Cannot analyse " + owner + "." + method.name, e);
        }
    }

    /** The last step, a jump or a return, is its own successor. */
    public Step next(Step step) {
        return steps.get(Math.min(step.index + 1, steps.size() - 1));
    }

    public Step previous(Step step) {
        return steps.get(Math.max(step.index - 1, 0));
    }

    /**
     * The step that takes the value which another left on top. Null if the value is the result of one branch of an
     * expression, and so joins the others' first.
     */
    public @Nullable Step userOf(Step producer) {
        Step next = next(producer);
        if (next.opcode() == Opcodes.GOTO || joins.contains(next.instruction)) {
            return null;
        }
        int depth = producer.high - 1;
        for (Step step : steps.subList(producer.index + 1, steps.size())) {
            if (step.before.getStackSize() <= depth) {
                return null;
            }
            if (step.low <= depth) {
                return step;
            }
        }
        return null;
    }

    private void addJoins(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            joins.add(MethodNodes.next(jump.label));
        }
    }
}
