package jp.compiler.internal.weave.paths;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Moves a whole compound assignment to the owner: the read, the arithmetic and the write, up to the {@code $update} mark. */
final class CompoundAssignments {
    private final StackFlow flow;

    CompoundAssignments(StackFlow flow) {
        this.flow = flow;
    }

    /**
     * Adds nothing, and returns false, unless the load starts a marked compound assignment.
     *
     * @param duplication the copy of the holder and index that the write will use; null for a static variable
     */
    boolean fuse(PathSegment segment, @Nullable Step duplication, Step load, Type variable) {
        int base = duplication == null ? load.low() : duplication.low();
        int top = load.high();
        List<Step> moved = new ArrayList<>();
        List<List<Operand>> operands = new ArrayList<>();
        for (Step step : flow.steps.subList(load.index() + 1, flow.steps.size())) {
            if (step.low() < base || step.before().getStackSize() < top) {
                return false;
            }
            if (step.low() >= top) {
                continue;
            }
            if (!isArithmetic(step) && !writesBack(step, load)) {
                return false;
            }
            moved.add(step);
            operands.add(operandsOf(step, top));
            top = step.high();
            if (writesBack(step, load)) {
                break;
            }
        }
        if (moved.isEmpty()
                || !Abi.isMark(flow.next(moved.get(moved.size() - 1)).instruction(), "$update")) {
            return false;
        }
        if (duplication != null) {
            boolean indexed = duplication.opcode() == Opcodes.DUP2;
            segment.move(duplication, indexed ? List.of(new Operand("index", Type.INT_TYPE)) : List.of(), variable);
        }
        segment.move(load, List.of(), variable);
        for (int i = 0; i < moved.size(); i++) {
            segment.move(moved.get(i), operands.get(i), variable);
        }
        return true;
    }

    /** What a step takes from above the values that are already at the owner. */
    private static List<Operand> operandsOf(Step step, int top) {
        List<Operand> operands = new ArrayList<>();
        for (int position = top - step.low(); position < step.operandCount(); position++) {
            Type type = step.instruction() instanceof InvokeDynamicInsnNode concat
                    ? Type.getArgumentTypes(concat.desc)[position]
                    : Objects.requireNonNull(step.operand(position).getType());
            operands.add(new Operand("value", type));
        }
        return operands;
    }

    private static boolean isArithmetic(Step step) {
        int opcode = step.opcode();
        return (opcode >= Opcodes.DUP && opcode <= Opcodes.LXOR)
                || (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S)
                || (step.instruction() instanceof InvokeDynamicInsnNode concat && concat.name.startsWith("makeConcat"));
    }

    private static boolean writesBack(Step step, Step load) {
        if (load.opcode() != Opcodes.GETSTATIC) {
            return SegmentFinder.isStore(step);
        }
        FieldInsnNode read = (FieldInsnNode) load.instruction();
        return step.opcode() == Opcodes.PUTSTATIC
                && step.instruction() instanceof FieldInsnNode write
                && write.owner.equals(read.owner)
                && write.name.equals(read.name);
    }
}
